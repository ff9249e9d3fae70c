// A class's grades, as CSV.
#include <glib.h>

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

// Plain letters, and a digest to keep apart the names that differ only in others.
std::string pageName(const std::string& name) {
  g_autofree char* plain = g_strndup(name.c_str(), 60);
  g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  g_autofree char* digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name.c_str(), -1);
  return plain + ("-" + std::string(digest, 8)) + ".html";
}

}  // namespace

std::string statusInWords(Status status) {
  const char* const words[] = {
      "right", "wrong", "not tried", "does not compile", "cannot be judged", "crashes", "hangs"};
  return words[status];
}

Row rowFor(const std::string& name, const Grade& grade) {
  Row row{name, grade.status, "", "", grade.message, pageName(name)};
  if (grade.error) {
    std::ostringstream number;
    number << std::fixed << std::setprecision(3) << 100 * *grade.error;
    row.errorPercent = number.str();
  }
  for (const Cause cause : grade.causes) {
    row.causes += (row.causes.empty() ? "" : "; ") + explain(cause).name;
  }
  for (const std::string& note : grade.notes) row.message += ". " + note;
  return row;
}

void writeTable(const std::filesystem::path& csvFile, const std::vector<Row>& rows) {
  std::ostringstream csv;
  csv << "name,status,verdict,error_percent,cause,message,page\r\n";
  for (const Row& row : rows) {
    csv << cell(row.name) << "," << row.status << "," << statusInWords(row.status) << ","
        << row.errorPercent << "," << cell(row.causes) << "," << cell(row.message) << ","
        << row.page << "\r\n";
  }
  writeText(csvFile, csv.str());
}
