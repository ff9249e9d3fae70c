# From the archive the linker takes the technique, and nothing else of the lesson.
add_harnessed(red_pane SOURCES programs/red_pane.cpp ${PROJECT_SOURCE_DIR}/lessons/your_scene/scene.cpp
              OBJECTS 14_coloured_shadows_archive)
add_harnessed(foggy_floor SOURCES programs/foggy_floor.cpp OBJECTS 14_coloured_shadows_archive)
add_dependencies(14_coloured_shadows_tests red_pane_harnessed foggy_floor_harnessed)
