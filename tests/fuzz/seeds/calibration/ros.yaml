image_width: 64
image_height: 48
camera_matrix:
  rows: 3
  cols: 3
  data: [50, 0, 32, 0, 50, 24, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.3, 0.1, 0.001, 0.002, 0]
rectification_matrix: {data: [1, 0, 0, 0, 1, 0, 0, 0, 1]}
projection_matrix: {data: [45, 0, 32, 0, 0, 45, 24, 0, 0, 0, 1, 0]}
