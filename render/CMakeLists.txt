find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(GLEW REQUIRED)
find_package(glm REQUIRED)

spate_library(spate_render gl scene interop)
target_link_libraries(spate_render PUBLIC Spate::solver glm::glm PRIVATE GLEW::GLEW OpenGL::OpenGL OpenGL::EGL)
if(SPATE_CUDA)
  target_link_libraries(spate_render PRIVATE CUDA::cudart_static)
endif()
