add_harnessed(pyramid SOURCES programs/pyramid.cpp
              ${PROJECT_SOURCE_DIR}/lessons/09_shadow_volumes/shadow_volumes.cpp)
add_dependencies(09_shadow_volumes_tests pyramid_harnessed)
