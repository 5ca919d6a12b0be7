# The build tree has an installation's shape, so the program finds its weights the same way in both.
foreach(network stroke primitive constraint role text target)
  configure_file(weights/${network}.safetensors ${PROJECT_BINARY_DIR}/share/inkcad/weights/${network}.safetensors
                 COPYONLY)
endforeach()

file(GLOB icons CONFIGURE_DEPENDS icons/*.svg)
add_library(inkcad_icons STATIC)
target_link_libraries(inkcad_icons PRIVATE Qt6::Core)
qt_add_resources(inkcad_icons icons PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${icons})

file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.inkcad)
foreach(example IN LISTS examples)
  configure_file(${example} ${PROJECT_BINARY_DIR}/share/inkcad/${example} COPYONLY)
endforeach()
