// One program's page, and a class's index of them.
#include <glib.h>
#include <stb_image_write.h>

#include <sstream>

#include "tests/judge/reporting/report.h"

namespace {

constexpr char kStyle[] = R"(
body { font: 16px/1.5 system-ui, sans-serif; max-width: 75rem; margin: 2rem auto; padding: 0 1rem; }
.pictures { display: flex; flex-wrap: wrap; gap: 1rem; }
figure { flex: 1 1 18rem; max-width: 40rem; margin: 0; }
img { width: 100%; }
pre { background: #f3f3f3; padding: 1rem; overflow: auto; }
table { border-collapse: collapse; }
td, th { border-bottom: 1px solid #ddd; padding: 0.3rem 0.8rem; text-align: left; }
.status { color: #805000; font-weight: bold; }
.status0 { color: #107020; }
.status1 { color: #b01010; }
)";

std::string& courseAddress() {
  static std::string address = [] {
    g_autofree char* uri = g_filename_to_uri(SOURCE_DIR, nullptr, nullptr);
    return std::string(uri);
  }();
  return address;
}

std::string escaped(const std::string& text) {
  g_autofree char* markup = g_markup_escape_text(printable(text).c_str(), -1);
  return markup;
}

std::string anchor(const std::string& address, const std::string& words) {
  return "<a href=\"" + escaped(address) + "\">" + escaped(words) + "</a>";
}

std::string statusOf(Status status) {
  return "<span class=\"status status" + std::to_string(status) + "\">" + statusInWords(status) +
         "</span>";
}

std::string document(const std::string& title, const std::string& body) {
  return "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>" + escaped(title) +
         "</title>\n<style>" + kStyle + "</style>\n<h1>" + escaped(title) + "</h1>\n" + body +
         "</html>\n";
}

std::string encodePng(const Image& image) {
  const std::vector<glm::vec<3, glm::uint8>> opaque(image.values.begin(), image.values.end());
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), count);
  };
  std::string png;
  stbi_flip_vertically_on_write(1);
  stbi_write_png_to_func(append, &png, image.width, image.height, 3, opaque.data(), 0);
  return png;
}

std::string figure(const Image& image, const std::string& caption) {
  if (image.values.empty()) return "";
  const std::string png = encodePng(image);
  g_autofree char* code = g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size());
  return "<figure><img alt=\"\" src=\"data:image/png;base64," + std::string(code) +
         "\"><figcaption>" + caption + "</figcaption></figure>\n";
}

std::string causesOf(const Grade& grade) {
  if (grade.status != WrongShadows) return "";
  std::ostringstream html;
  html << "<h2>What is wrong</h2>\n";
  for (const Cause cause : grade.causes) {
    const Explanation& explanation = explain(cause);
    html << "<p><b>" << anchor(courseAddress() + "/" + explanation.link, explanation.name)
         << ".</b> " << escaped(explanation.advice) << "</p>\n";
  }
  if (grade.causes.empty()) html << "<p>None of the judge's tests explains the difference.</p>\n";
  html << "<p>Compare your frame with "
       << anchor(courseAddress() + "/lessons/README.md#my-shadow-looks-like-this",
                 "the gallery of faults")
       << ".</p>\n";
  return html.str();
}

}  // namespace

void setCourseAddress(const std::string& address) { courseAddress() = address; }

void writePage(const std::filesystem::path& htmlFile, const std::string& name, const Grade& grade) {
  std::ostringstream html;
  html << "<p>" << statusOf(grade.status) << " &mdash; " << escaped(grade.message) << "</p>\n";
  for (const std::string& note : grade.notes) html << "<p>" << escaped(note) << "</p>\n";
  html << causesOf(grade) << "<div class=\"pictures\">\n"
       << figure(grade.seen, "Your frame, without its lines and text")
       << figure(grade.expected, "What rays expect, in your own shade")
       << figure(grade.difference, "Red: false shadow. Blue: missed shadow. Yellow: wrong shade.")
       << "</div>\n";
  if (!grade.details.empty()) html << "<pre>" << escaped(shortened(grade.details)) << "</pre>\n";
  if (!grade.poses.empty()) html << "<h2>Poses</h2>\n";
  for (const std::string& pose : grade.poses) html << escaped(pose) << "<br>\n";
  writeText(htmlFile, document(name, html.str()));
}

void writeIndex(const std::filesystem::path& htmlFile, const std::vector<Row>& rows) {
  std::ostringstream html;
  html << "<table>\n<tr><th>Name<th>Verdict<th>Error, %<th>Why\n";
  for (const Row& row : rows) {
    html << "<tr><td>" << anchor(row.page, row.name) << "<td>" << statusOf(row.status) << "<td>"
         << row.errorPercent << "<td>" << escaped(row.causes.empty() ? row.message : row.causes)
         << "\n";
  }
  html << "</table>\n<p>" << anchor("grades.csv", "The same as CSV") << "</p>\n";
  writeText(htmlFile, document("Shadows, judged against rays", html.str()));
}
