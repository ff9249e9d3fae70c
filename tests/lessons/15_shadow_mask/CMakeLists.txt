# From the archive the linker takes the technique, and nothing else of the lesson.
add_harnessed(mask_habits SOURCES programs/habits.cpp ${PROJECT_SOURCE_DIR}/lessons/your_scene/scene.cpp
              OBJECTS 15_shadow_mask_archive)
add_dependencies(15_shadow_mask_tests mask_habits_harnessed)

# The chapter's worked conversion.
add_harnessed(pond_before SOURCES programs/pond_before.cpp)
add_harnessed(pond_after SOURCES programs/pond_after.cpp OBJECTS 15_shadow_mask_archive)
target_include_directories(pond_after_harnessed PRIVATE ${PROJECT_SOURCE_DIR}/lessons/15_shadow_mask)
add_dependencies(15_shadow_mask_tests pond_before_harnessed pond_after_harnessed)

# The harness drives only one window.
add_executable(mask_two_windows programs/two_windows.cpp ${PROJECT_SOURCE_DIR}/lessons/your_scene/scene.cpp)
target_link_libraries(mask_two_windows PRIVATE 15_shadow_mask_archive common)
set_target_properties(mask_two_windows PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(15_shadow_mask_tests mask_two_windows)

add_check(15_shadow_mask.habits build 15_shadow_mask_tests --test-suite=habits)
