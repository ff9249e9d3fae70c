// A class's grades, as CSV.
#include <iomanip>
#include <sstream>

#include "tests/judge/reporting/report.h"

namespace {

// A spreadsheet takes a cell that starts with one of these for a formula, quoted or not.
std::string cell(const std::string& text) {
  std::string safe = printable(text);
  const size_t first = safe.find_first_not_of(" \n");
  if (first != std::string::npos && std::string("=+-@").find(safe[first]) != std::string::npos) {
    safe.insert(0, "'");
  }
  std::ostringstream quoted;
  quoted << std::quoted(safe, '"', '"');
  return quoted.str();
}

}  // namespace

std::string tableRow(const std::string& name, const Grade& grade) {
  const auto figure = [&](double share) { return grade.isVerdict() ? inPercent(share) : ""; };
  std::string message = grade.message;
  for (const std::string& note : grade.notes) message += ". " + note;
  std::ostringstream row;
  row << cell(name) << "," << grade.status << "," << statusInWords(grade.status) << ","
      << figure(grade.error()) << "," << cell(causesInWords(grade)) << "," << cell(message) << ","
      << pageName(name) << "," << figure(grade.placementError) << "," << figure(grade.shadeError)
      << "," << cell(grade.method) << "\r\n";
  return row.str();
}

void writeTable(const std::filesystem::path& csvFile, const std::string& rows) {
  writeText(csvFile,
            "name,status,verdict,error_percent,cause,message,page,"
            "placement_error_percent,shade_error_percent,method\r\n" +
                rows);
}
