# From the archive the linker takes the technique, and nothing else of the lesson.
set(technique 14_coloured_shadows_archive)
add_library(red_pane OBJECT programs/red_pane.cpp)
target_link_libraries(red_pane PUBLIC common)
add_harnessed(red_pane OBJECTS red_pane garden ${technique})
add_harnessed(red_pane_habits OBJECTS red_pane habits ${technique})
add_harnessed(foggy_floor SOURCES programs/foggy_floor.cpp OBJECTS ${technique})
add_dependencies(14_coloured_shadows_tests
                 red_pane_harnessed red_pane_habits_harnessed foggy_floor_harnessed)

# red_pane with its glass off from the start, for the checks of habits.h, whose rays know no glass.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS programs/red_pane.cpp)
file(READ programs/red_pane.cpp code)
string(REPLACE "glassOn = true" "glassOn = false" code "${code}")
file(CONFIGURE OUTPUT no_pane.cpp CONTENT "${code}" @ONLY)
add_harnessed(no_pane_habits SOURCES ${CMAKE_CURRENT_BINARY_DIR}/no_pane.cpp
              OBJECTS habits ${technique})
add_check(your_scene.red_pane build your_scene --test-suite=red_pane)
