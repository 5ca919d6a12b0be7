find_package(Torch REQUIRED GLOBAL)
find_package(CLI11 REQUIRED GLOBAL)
find_package(indicators REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

file(GLOB sources CONFIGURE_DEPENDS network/*.cpp raster/*.cpp relations/*.cpp strokes/*.cpp recognise/*.cpp writing/*.cpp)
add_library(inkcad_ml STATIC ${sources} progress_bar.cpp)
target_link_libraries(inkcad_ml PUBLIC inkcad_core PRIVATE torch indicators::indicators)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS training/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(inkcad_training STATIC ${sources})
target_link_libraries(inkcad_training PUBLIC inkcad_ml PRIVATE torch OpenMP::OpenMP_CXX)

add_executable(inkcad-train training/main.cpp)
target_link_libraries(inkcad-train PRIVATE inkcad_training CLI11::CLI11)

# The trainer does without OpenCV.
if(INKCAD_APP)
  find_package(OpenCV REQUIRED COMPONENTS core geometry imgproc)
  file(GLOB sources CONFIGURE_DEPENDS picture/*.cpp)
  add_library(inkcad_picture STATIC ${sources})
  target_link_libraries(inkcad_picture PUBLIC inkcad_ml PRIVATE ${OpenCV_LIBS})
endif()
