# Each program of lessons/your_scene, under the harness with each scene: harness/with_NAME shows the
# garden, and harness/with_NAME_SCENE another. Its tests are the suite with_NAME.
set(folder ${PROJECT_SOURCE_DIR}/lessons/your_scene)
add_library(garden OBJECT ${folder}/scene.cpp)
add_library(workshop OBJECT scenes/workshop.cpp)
add_library(crowd OBJECT scenes/crowd.cpp)
add_library(habits OBJECT scenes/habits.cpp)
add_library(lattice OBJECT scenes/lattice.cpp)
add_library(lattice_twin OBJECT scenes/lattice.cpp)
target_compile_definitions(lattice_twin PRIVATE AS_POLYGONS)
set(other_scenes workshop crowd habits lattice lattice_twin)
foreach(scene IN ITEMS garden ${other_scenes})
  target_link_libraries(${scene} PUBLIC common)
endforeach()

add_harnessed(without SOURCES ${folder}/without.cpp OBJECTS garden)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(your_scene ${sources})
target_link_libraries(your_scene PRIVATE test_main)
set_target_properties(your_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB programs CONFIGURE_DEPENDS ${folder}/with_*.cpp)
foreach(source IN LISTS programs)
  get_filename_component(program ${source} NAME_WE)
  string(REPLACE with "[0-9][0-9]" pattern ${program})
  file(GLOB lesson RELATIVE ${PROJECT_SOURCE_DIR}/lessons ${PROJECT_SOURCE_DIR}/lessons/${pattern})
  add_library(${program}_objects OBJECT ${source})
  target_include_directories(${program}_objects PRIVATE ${PROJECT_SOURCE_DIR}/lessons/${lesson})
  target_link_libraries(${program}_objects PUBLIC common)

  add_harnessed(${program} OBJECTS ${program}_objects garden ${lesson}_archive)
  add_custom_target(try_${program} DEPENDS ${program}_harnessed your_scene shot)
  foreach(scene IN LISTS other_scenes)
    add_harnessed(${program}_${scene} OBJECTS ${program}_objects ${scene} ${lesson}_archive)
    add_dependencies(try_${program} ${program}_${scene}_harnessed)
  endforeach()
  add_check(your_scene.${program} build your_scene --test-suite=${program})
endforeach()

add_harnessed(awkward SOURCES programs/awkward.cpp OBJECTS 07_shadow_map_archive)
add_dependencies(try_with_shadow_map awkward_harnessed)

add_harnessed(tall_caster SOURCES programs/tall_caster.cpp
              OBJECTS 03_planar_shadow_archive 04_soft_shadow_archive)
add_dependencies(try_with_planar_shadow tall_caster_harnessed)

add_harnessed(windmill SOURCES programs/windmill.cpp OBJECTS 10_robust_volumes_archive)
add_dependencies(try_with_robust_volumes windmill_harnessed)

# Every technique in one program, built as a student would: from copies, with no optimiser, which
# could inline a clash away. A technique's files are those that open its namespace.
set(copies ${CMAKE_CURRENT_BINARY_DIR}/copies)
set(techniques)
foreach(lesson IN LISTS lessons)
  string(SUBSTRING ${lesson} 3 -1 technique)
  set(copy ${copies})
  if(lesson MATCHES "^1[12]")
    set(copy ${copies}/${technique})  # Both have a polygon.h.
  endif()
  file(GLOB files CONFIGURE_DEPENDS ${folder}/../${lesson}/*.cpp ${folder}/../${lesson}/*.h)
  foreach(file IN LISTS files)
    file(STRINGS ${file} opening REGEX "^namespace ${technique} {")
    if(opening)
      get_filename_component(name ${file} NAME)
      configure_file(${file} ${copy}/${name} COPYONLY)
      list(APPEND techniques ${copy}/${name})
    endif()
  endforeach()
endforeach()
add_harnessed(together SOURCES programs/together.cpp ${techniques})
target_include_directories(together_harnessed SYSTEM PRIVATE ${copies})
target_compile_options(together_harnessed PRIVATE -O0)
set_target_properties(together_harnessed PROPERTIES EXCLUDE_FROM_ALL ON)
add_check(your_scene.together_build build
          ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target together_harnessed)
add_check(your_scene.together build your_scene --test-suite=together)
set_tests_properties(your_scene.together_build PROPERTIES FIXTURES_SETUP together)
set_tests_properties(your_scene.together PROPERTIES FIXTURES_REQUIRED together)
