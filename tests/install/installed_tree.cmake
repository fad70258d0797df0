# Installs a build, moves the installed tree, and uses it from there as a stranger would.
#   cmake -DBUILD=build/release -P tests/install/installed_tree.cmake
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN} failed in ${scratch}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

file(REAL_PATH ${BUILD} build)
load_cache(${build} READ_WITH_PREFIX "" CMAKE_CXX_COMPILER CMAKE_GENERATOR CMAKE_CUDA_COMPILER)
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(prefix "${scratch}/moved here")
run(${CMAKE_COMMAND} --install ${build} --prefix ${scratch}/installed)
file(RENAME ${scratch}/installed ${prefix})

run(${prefix}/bin/spate run ${prefix}/share/spate/demo/jacksboro.toml -o maps --set run.duration=20)
if(NOT EXISTS ${scratch}/maps/max_depth.tif)
  message(FATAL_ERROR "The installed demo wrote no maps:\n${output}")
endif()

run(${CMAKE_COMMAND} -S ${prefix}/share/doc/spate/docs/solver_example -B example -G ${CMAKE_GENERATOR}
  -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
  -DCUDAToolkit_NVCC_EXECUTABLE=${CMAKE_CUDA_COMPILER})
run(${CMAKE_COMMAND} --build example)
run(${scratch}/example/dam_break)
if(NOT output MATCHES ": 4\\.0 m at the dam")
  message(FATAL_ERROR "The example should find Ritter's 4.0 m, but printed: ${output}")
endif()
file(REMOVE_RECURSE ${scratch})
