file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(inkcad_widgets STATIC ${sources})
target_link_libraries(inkcad_widgets PUBLIC inkcad_core Qt6::Widgets)
