file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(inkcad_app STATIC ${sources})
target_link_libraries(inkcad_app PUBLIC inkcad_picture inkcad_widgets inkcad_icons)

add_executable(inkcad main.cpp)
target_compile_definitions(inkcad PRIVATE INKCAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(inkcad PRIVATE inkcad_app CLI11::CLI11)
