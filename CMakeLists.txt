cmake_minimum_required(VERSION 3.25)
project(InkCAD VERSION 0.1.0 LANGUAGES C CXX)

option(INKCAD_APP "Build the app and the tests; without them only the trainer is built, and Qt is not needed" ON)
set(INKCAD_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(DEFINED ENV{CI})
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)

if(INKCAD_SANITIZE)
  add_compile_options(-fsanitize=${INKCAD_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${INKCAD_SANITIZE})
endif()

# Found before the libraries that look for it in their own ways, or a second configure changes the flags.
set(THREADS_PREFER_PTHREAD_FLAG ON)
set(THREADS_HAVE_PTHREAD_ARG ON CACHE INTERNAL "")
find_package(Threads REQUIRED)

add_subdirectory(core)
add_subdirectory(ml)

if(INKCAD_APP)
  find_package(Qt6 REQUIRED COMPONENTS Network Widgets)
  set(CMAKE_AUTOMOC ON)
  add_subdirectory(assets)
  add_subdirectory(widgets)
  add_subdirectory(app)
  add_subdirectory(installer)
  enable_testing()
  add_subdirectory(tests)
endif()
