find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)
# Tablet events can be fed in where the window system's enter only through a private header.
set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 REQUIRED COMPONENTS GuiPrivate Test)

set(CMAKE_AUTOMOC OFF)
# Tests spend their time in the libraries, and compile several times faster unoptimised. Benchmarks must
# have no such code, or the linker may pick its copies of inline functions.
set(unoptimised -O0)

add_library(inkcad_test_support STATIC support/accuracy.cpp support/lettering.cpp support/pen.cpp support/sketches.cpp)
set(weights INKCAD_WEIGHTS="${PROJECT_BINARY_DIR}/share/inkcad/weights")
target_compile_definitions(inkcad_test_support PRIVATE ${weights})
target_link_libraries(inkcad_test_support PUBLIC inkcad_training)

foreach(part core ml)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_executable(${part}-tests ${sources})
  target_link_libraries(${part}-tests PRIVATE inkcad_test_support GTest::gtest_main rapidcheck)
  target_compile_options(${part}-tests PRIVATE ${unoptimised})
  add_test(NAME ${part} COMMAND ${part}-tests --gtest_brief=1)
endforeach()

add_library(inkcad_window_support STATIC support/photos.cpp support/window.cpp)
target_link_libraries(inkcad_window_support PUBLIC inkcad_test_support inkcad_app GTest::gtest Qt6::Test Qt6::GuiPrivate)

file(GLOB sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(window-tests ${sources})
target_compile_definitions(window-tests PRIVATE INKCAD_PROGRAM="$<TARGET_FILE:inkcad>")
target_link_libraries(window-tests PRIVATE inkcad_window_support rapidcheck)
target_compile_options(window-tests PRIVATE ${unoptimised})
add_dependencies(window-tests inkcad)
foreach(scale 1 1.5 2)
  add_test(NAME window-at-scale-${scale} COMMAND window-tests --gtest_brief=1 --gtest_filter=-Unscaled*)
  set_tests_properties(window-at-scale-${scale} PROPERTIES TIMEOUT 1500 ENVIRONMENT
                       "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=${scale}")
endforeach()

add_test(NAME window-files-and-history COMMAND window-tests --gtest_brief=1 --gtest_filter=Unscaled*)
set_tests_properties(window-files-and-history PROPERTIES TIMEOUT 1500 ENVIRONMENT QT_QPA_PLATFORM=offscreen)

foreach(check test_command_line test_dxf test_freecad test_jobs test_onshape.OnshapeTest test_onshape.OnshapeSchemaTest test_pages
              test_trainer test_full_disk test_install test_locale test_old_documents.OwnDocumentsTest
              test_old_documents.MoreDocumentsTest)
  add_test(NAME ${check} COMMAND Python::Interpreter -B -m unittest ${check}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/readers)
  set_tests_properties(${check} PROPERTIES ENVIRONMENT INKCAD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                       SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()

# Only what the hand-over needs, so that the thread sanitizer's build is short.
add_executable(handover-tests EXCLUDE_FROM_ALL races/main.cpp app/handover_test.cpp support/pen.cpp
               ../app/document/document.cpp ../app/document/worker.cpp ../ml/training/generator/figure.cpp)
set_target_properties(handover-tests PROPERTIES AUTOMOC ON)
target_compile_definitions(handover-tests PRIVATE ${weights})
target_link_libraries(handover-tests PRIVATE inkcad_ml Qt6::Core GTest::gtest)

add_executable(inkcad-ablation ablation/main.cpp ablation/rules.cpp)
target_link_libraries(inkcad-ablation PRIVATE inkcad_test_support CLI11::CLI11)

add_library(inkcad_fuzz_target OBJECT fuzz/readers.cpp)
target_compile_options(inkcad_fuzz_target PRIVATE ${unoptimised})
target_link_libraries(inkcad_fuzz_target PUBLIC inkcad_test_support inkcad_app torch)
if(INKCAD_SANITIZE MATCHES fuzzer)
  add_executable(inkcad-fuzz)
  target_link_libraries(inkcad-fuzz PRIVATE inkcad_fuzz_target -fsanitize=fuzzer)
endif()

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(inkcad-bench ${sources})
target_link_libraries(inkcad-bench PRIVATE inkcad_window_support benchmark::benchmark torch)

# SolveSpace's solver is under the GPL, so nothing else links it. Only its header is taken from the
# system's folder, whose others would clash with the environment's.
find_library(SLVS_LIBRARY slvs PATHS /usr/lib/x86_64-linux-gnu)
find_file(SLVS_HEADER slvs.h PATHS /usr/include)
if(EXISTS ${SLVS_LIBRARY} AND EXISTS ${SLVS_HEADER})
  configure_file(${SLVS_HEADER} solvespace/slvs.h COPYONLY)
  target_include_directories(inkcad-bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/solvespace)
  target_link_options(inkcad-bench PRIVATE LINKER:--allow-shlib-undefined,--no-as-needed,${SLVS_LIBRARY})
endif()
