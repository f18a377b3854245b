/* 3x3 matrices over (x, y, yaw). */
#ifndef TXE_NAV_MATRIX3_H
#define TXE_NAV_MATRIX3_H

typedef struct {
    double at[3];
} txe_vec3;

typedef struct {
    double at[3][3];
} txe_mat3;

/* The information of independent errors with these deviations. */
static inline txe_mat3 txe_mat3_information(double position, double angle) {
    double weight = 1 / (position * position);
    return (txe_mat3){{{weight, 0, 0}, {0, weight, 0}, {0, 0, 1 / (angle * angle)}}};
}

static inline txe_mat3 txe_mat3_transposed(txe_mat3 m) {
    txe_mat3 out;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            out.at[i][j] = m.at[j][i];
    return out;
}

static inline txe_mat3 txe_mat3_product(txe_mat3 a, txe_mat3 b) {
    txe_mat3 out;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            out.at[i][j] =
                a.at[i][0] * b.at[0][j] + a.at[i][1] * b.at[1][j] + a.at[i][2] * b.at[2][j];
    return out;
}

static inline void txe_mat3_add(txe_mat3 *sum, double factor, txe_mat3 m) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum->at[i][j] += factor * m.at[i][j];
}

static inline txe_mat3 txe_mat3_inverse(txe_mat3 m) {
    txe_mat3 adjugate, out = {};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const double *a = m.at[(i + 1) % 3], *b = m.at[(i + 2) % 3];
            adjugate.at[j][i] = a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3];
        }
    }
    txe_mat3_add(&out, 1 / txe_mat3_product(m, adjugate).at[0][0], adjugate);
    return out;
}

static inline double txe_vec3_dot(txe_vec3 a, txe_vec3 b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline txe_vec3 txe_mat3_apply(txe_mat3 m, txe_vec3 v) {
    txe_vec3 out;
    for (int i = 0; i < 3; i++)
        out.at[i] = m.at[i][0] * v.at[0] + m.at[i][1] * v.at[1] + m.at[i][2] * v.at[2];
    return out;
}

static inline void txe_vec3_add(txe_vec3 *sum, double factor, txe_vec3 v) {
    for (int i = 0; i < 3; i++)
        sum->at[i] += factor * v.at[i];
}

#endif
