find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)
# Tablet events can be fed in where the window system's enter only through a private header.
set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 REQUIRED COMPONENTS GuiPrivate Test)

set(CMAKE_AUTOMOC OFF)
# Tests spend their time in the libraries, and compile several times faster unoptimised.
add_compile_options(-O0)

add_library(inkcad_test_support STATIC support/pen.cpp support/sketches.cpp)
target_compile_definitions(inkcad_test_support PRIVATE INKCAD_WEIGHTS="${PROJECT_BINARY_DIR}/share/inkcad/weights")
target_link_libraries(inkcad_test_support PUBLIC inkcad_training)

foreach(part core ml)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_executable(${part}-tests ${sources})
  target_link_libraries(${part}-tests PRIVATE inkcad_test_support GTest::gtest_main rapidcheck)
  add_test(NAME ${part} COMMAND ${part}-tests --gtest_brief=1)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(window-tests ${sources} support/photos.cpp support/window.cpp)
target_compile_definitions(window-tests PRIVATE INKCAD_PROGRAM="$<TARGET_FILE:inkcad>")
target_link_libraries(window-tests PRIVATE inkcad_test_support inkcad_app GTest::gtest Qt6::Test Qt6::GuiPrivate
                      rapidcheck)
add_dependencies(window-tests inkcad)
foreach(scale 1 1.5 2)
  add_test(NAME window-at-scale-${scale} COMMAND window-tests --gtest_brief=1 --gtest_filter=-Unscaled*)
  set_tests_properties(window-at-scale-${scale} PROPERTIES TIMEOUT 300 ENVIRONMENT
                       "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=${scale}")
endforeach()

add_test(NAME window-files-and-history COMMAND window-tests --gtest_brief=1 --gtest_filter=Unscaled*)
set_tests_properties(window-files-and-history PROPERTIES TIMEOUT 300 ENVIRONMENT QT_QPA_PLATFORM=offscreen)

foreach(check test_command_line test_dxf test_jobs test_onshape.OnshapeTest test_onshape.OnshapeSchemaTest test_pages
              test_trainer)
  add_test(NAME ${check} COMMAND Python::Interpreter -B -m unittest ${check}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/readers)
  set_tests_properties(${check} PROPERTIES ENVIRONMENT INKCAD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                       SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()

add_executable(inkcad-bench bench/editing.cpp bench/pen_up.cpp support/photos.cpp)
target_link_libraries(inkcad-bench PRIVATE inkcad_test_support inkcad_app benchmark::benchmark)
