cmake_minimum_required(VERSION 3.21)
project(kernels CUDA)
add_library(kernels STATIC kernel.cu)
