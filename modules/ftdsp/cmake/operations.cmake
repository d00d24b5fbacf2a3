# One line for each directory of src/ that has kernels or drop-ins. operation_registry.cmake has the syntax.
ftdsp_add_operation(common DISPATCHED instruction_set)
ftdsp_add_operation(separable)
ftdsp_add_operation(ops/sobel DROP_INS Sobel:trySobel:sobel Scharr:tryScharr:scharr)
ftdsp_add_operation(ops/gradient DROP_INS spatialGradient:trySpatialGradient:spatialGradient)
ftdsp_add_operation(ops/laplacian DROP_INS Laplacian:tryLaplacian)
ftdsp_add_operation(ops/canny DROP_INS Canny:tryCanny:canny Canny:tryCannyDeriv:canny_deriv)
ftdsp_add_operation(ops/corner DROP_INS cornerHarris:tryCornerHarris cornerMinEigenVal:tryCornerMinEigenVal cornerEigenValsAndVecs:tryCornerEigenValsAndVecs)
ftdsp_add_operation(ops/mask_blur DISPATCHED host/kernels)
