cmake_minimum_required(VERSION 3.21)
project(kernels HIP)
add_library(kernels STATIC kernel.hip)
