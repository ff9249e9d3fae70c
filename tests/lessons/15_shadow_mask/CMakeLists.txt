# From the archive the linker takes the technique, and nothing else of the lesson.
add_harnessed(mask_habits SOURCES programs/habits.cpp ${PROJECT_SOURCE_DIR}/lessons/your_scene/scene.cpp
              OBJECTS 15_shadow_mask_archive)
add_dependencies(15_shadow_mask_tests mask_habits_harnessed)
