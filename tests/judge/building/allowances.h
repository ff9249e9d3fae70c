// What Visual C++ or Apple's compiler would let pass, and GCC does not unless it is told to.
#pragma once

#include <string>
#include <vector>

// The compiler's options that may clear these errors. None, if they are of no such kind. They may
// name `header`, which this then writes.
std::vector<std::string> allowancesFor(const std::string& errors, const std::string& header);
