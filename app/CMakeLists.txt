file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(inkcad_app STATIC ${sources})
target_link_libraries(inkcad_app PUBLIC inkcad_picture inkcad_widgets inkcad_icons Qt6::Network)

add_executable(inkcad main.cpp)
target_compile_definitions(inkcad PRIVATE INKCAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(inkcad PRIVATE inkcad_app CLI11::CLI11)

# The build tree has an installation's shape, so Qt finds its plugins the same way in both.
qt_add_resources(inkcad paths PREFIX /qt/etc FILES qt.conf)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(CREATE_LINK ${QT6_INSTALL_PREFIX}/lib ${PROJECT_BINARY_DIR}/lib/inkcad SYMBOLIC)
# CMake's search path for a program that is to be installed has an empty entry, which means the current folder.
set_target_properties(inkcad PROPERTIES SKIP_BUILD_RPATH ON)
target_link_options(inkcad PRIVATE LINKER:-rpath,${QT6_INSTALL_PREFIX}/lib)
