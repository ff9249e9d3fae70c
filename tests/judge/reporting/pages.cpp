// One program's page, and a class's index of them.
#include <glib.h>

#include <sstream>

#include "tests/judge/building/scratch.h"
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

std::string figure(const Image& image, const std::string& caption) {
  if (image.values.empty()) return "";
  const Scratch scratch;
  const std::string file = scratch.path + "/figure.png";
  image.save(file);
  g_autofree char* png = nullptr;
  size_t size = 0;
  g_file_get_contents(file.c_str(), &png, &size, nullptr);
  g_autofree char* code = g_base64_encode(reinterpret_cast<guchar*>(png), size);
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
       << anchor(courseAddress() + "/lessons/gallery.md", "the gallery of faults") << ".</p>\n";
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

// Plain letters, and a digest to keep apart the names that differ only in others.
std::string pageName(const std::string& name) {
  g_autofree char* plain = g_strndup(name.c_str(), 60);
  g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  g_autofree char* digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name.c_str(), -1);
  return plain + ("-" + std::string(digest, 8)) + ".html";
}

std::string indexRow(const std::string& name, const Grade& grade) {
  return "<tr><td>" + anchor(pageName(name), name) + "<td>" + statusOf(grade.status) + "<td>" +
         (grade.isVerdict() ? inPercent(grade.error()) : "") + "<td>" + escaped(grade.method) +
         "<td>" + escaped(grade.causes.empty() ? grade.message : causesInWords(grade)) + "\n";
}

void writeIndex(const std::filesystem::path& htmlFile, const std::string& rows) {
  const std::string html = "<table>\n<tr><th>Name<th>Verdict<th>Error, %<th>Method<th>Why\n" +
                           rows + "</table>\n<p>" + anchor("grades.csv", "The same as CSV") +
                           "</p>\n";
  writeText(htmlFile, document("Shadows, judged against rays", html));
}
