find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
# The headers alone come without a CMake package.
find_path(BOOST_HEADERS boost/geometry.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(inkcad_core STATIC ${sources})
target_include_directories(inkcad_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(inkcad_core SYSTEM PRIVATE ${BOOST_HEADERS})
target_link_libraries(inkcad_core PUBLIC nlohmann_json::nlohmann_json PRIVATE Eigen3::Eigen)
