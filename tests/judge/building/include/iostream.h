/* Stands in for the header from before C++ had namespaces. */
#pragma once

#include <iostream>

using namespace std;
