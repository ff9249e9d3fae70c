# From the archive the linker takes the technique, and nothing else of the lesson.
add_harnessed(mask_habits SOURCES programs/habits.cpp ${PROJECT_SOURCE_DIR}/lessons/your_scene/scene.cpp
              OBJECTS 15_shadow_mask_archive)
add_dependencies(15_shadow_mask_tests mask_habits_harnessed)

# The chapter's worked conversion.
add_harnessed(pond_before SOURCES programs/pond_before.cpp)
add_harnessed(pond_after SOURCES programs/pond_after.cpp OBJECTS 15_shadow_mask_archive)
target_include_directories(pond_after_harnessed PRIVATE ${PROJECT_SOURCE_DIR}/lessons/15_shadow_mask)
add_dependencies(15_shadow_mask_tests pond_before_harnessed pond_after_harnessed)

# with_shadow_mask with hard shadows, which the ray check can read, on the scenes of your_scene.
set(source ${PROJECT_SOURCE_DIR}/lessons/your_scene/with_shadow_mask.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
file(READ ${source} code)
string(REPLACE "lightSize = 0.8f" "lightSize = 0" code "${code}")
file(CONFIGURE OUTPUT hard_mask.cpp CONTENT "${code}" @ONLY)
add_library(hard_mask OBJECT ${CMAKE_CURRENT_BINARY_DIR}/hard_mask.cpp)
target_include_directories(hard_mask PRIVATE ${PROJECT_SOURCE_DIR}/lessons/your_scene
                           ${PROJECT_SOURCE_DIR}/lessons/15_shadow_mask)
target_link_libraries(hard_mask PUBLIC common)
add_harnessed(hard_mask OBJECTS hard_mask garden 15_shadow_mask_archive)
foreach(scene IN ITEMS workshop habits)
  add_harnessed(hard_mask_${scene} OBJECTS hard_mask ${scene} 15_shadow_mask_archive)
endforeach()
