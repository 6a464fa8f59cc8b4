# Builds the CUDA back end with the toolkit that toolkit.cmake has chosen.
message(STATUS "gpu: building the CUDA back end with ${CMAKE_CUDA_COMPILER}, for ${CMAKE_CUDA_ARCHITECTURES}")
set(CMAKE_CUDA_STANDARD 17)
enable_language(CUDA)
set(CMAKE_CUDA_FLAGS_RELEASE "-O1 -DNDEBUG") # For the host code, which only starts kernels.

# A distribution's toolkit has its headers among the system's, and CMake then names no folder.
find_path(GPU_TOOLKIT_HEADERS cuda_runtime.h HINTS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS gpu/*/cuda/*.cu gpu/*/cuda/*.cc)
# Element-wise programs are compiled at run time against these and what they include.
set(headers scalar/types.h program/operations.h program/reduction.h program/cuda/grid.hh program/cuda/ordered_sums.cuh
            program/cuda/fused_kernels.cuh
            routine/cuda/lanes.cuh)
string(REPLACE ";" "," names "${headers}")
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/gpu/)
file(GLOB included CONFIGURE_DEPENDS gpu/scalar/*.h gpu/program/*.h gpu/routine/routine.h gpu/routine/indices.h)
add_custom_command(OUTPUT headers.cc DEPENDS ${headers} ${included} cmake/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/gpu -DHEADERS=${names} -DOUTPUT=headers.cc
          -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
# The part of the compiler that needs no device, which its test links too.
set(compiler cache compile_queue compiler excerpt imports nvrtc nvrtc_user)
list(TRANSFORM compiler REPLACE ".+" ${PROJECT_SOURCE_DIR}/gpu/runtime/cuda/\\0.cc)
list(REMOVE_ITEM sources ${compiler})
find_package(Threads REQUIRED)
add_library(gpu_compiler STATIC ${compiler} headers.cc)
target_link_libraries(gpu_compiler PUBLIC octave_gpu Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(gpu_compiler PRIVATE -O1 -fvisibility=hidden)
target_include_directories(gpu_compiler SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
set_source_files_properties(gpu/runtime/cuda/nvrtc_user.cc PROPERTIES
                            COMPILE_DEFINITIONS "GPU_TOOLKIT_HEADERS=\"${GPU_TOOLKIT_HEADERS}\"")

# nvcc spends seconds on the headers of each file. An installation is built once, so there the lists of
# portable kernels share a file.
if(GPU_ONE_FILE OR NOT GPU_TESTS)
  file(GLOB lists gpu/*/cuda/kernels.cu)
  list(FILTER lists EXCLUDE REGEX "/gpu/(krylov|pages|sparse)/cuda/kernels.cu$") # Long enough by themselves.
  list(REMOVE_ITEM sources ${lists})
  list(TRANSFORM lists REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" text ${lists})
  file(GENERATE OUTPUT all_kernels.cu CONTENT "${text}")
  list(PREPEND sources ${PROJECT_BINARY_DIR}/all_kernels.cu)
endif()

add_library(octave_gpu_cuda MODULE ${sources})
target_link_libraries(octave_gpu_cuda PRIVATE gpu_compiler)
set(flags -fmad=false --expt-relaxed-constexpr $<$<BOOL:${GPU_STRICT}>:--Werror=all-warnings>
    -Xcompiler=-Wall,-Wextra,-Wno-maybe-uninitialized,-Wno-missing-field-initializers,-Wno-unknown-pragmas,-fvisibility=hidden)
target_compile_options(octave_gpu_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${flags}>"
                                               "$<$<COMPILE_LANGUAGE:CXX>:-O1;-fvisibility=hidden>")
target_include_directories(octave_gpu_cuda SYSTEM PRIVATE
                           "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}>")
# The toolkit's libraries are opened when first used, from where they were at build time.
include(cmake/run_path.cmake)
choose_run_path(toolkit_libraries ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
set_property(TARGET octave_gpu_cuda APPEND PROPERTY INSTALL_RPATH ${toolkit_libraries})
list(APPEND binaries liboctave_gpu_cuda.so)
