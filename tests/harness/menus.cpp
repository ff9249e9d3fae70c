// Takes the place of GLUT's menus, so that a request can choose from them.
#include <set>
#include <string>
#include <vector>

#include "tests/harness/harness.h"
#include "tests/harness/wrap.h"

namespace {

struct Entry {
  std::string label;  // empty for one that opens a submenu
  int value;
};

struct Menu {
  void (*callback)(int);
  std::vector<Entry> entries;
};

std::vector<Menu> menus(1);  // GLUT's numbers start at 1.
int current = 0;
std::set<int> buttons;

void change(int position, const Entry& entry) {
  std::vector<Entry>& entries = menus[current].entries;
  if (position >= 1 && position <= int(entries.size())) entries[position - 1] = entry;
}

}  // namespace

WRAP(glutCreateMenu, int, (void (*callback)(int))) {
  current = int(menus.size());
  menus.push_back({callback, {}});
  return current;
}

WRAP(glutSetMenu, void, (int menu)) {
  if (menu > 0 && menu < int(menus.size())) current = menu;
}

WRAP(glutDestroyMenu, void, (int menu)) {
  if (menu > 0 && menu < int(menus.size())) menus[menu].entries.clear();
}

WRAP(glutRemoveMenuItem, void, (int position)) {
  std::vector<Entry>& entries = menus[current].entries;
  if (position >= 1 && position <= int(entries.size())) {
    entries.erase(entries.begin() + position - 1);
  }
}

WRAP(glutAddMenuEntry, void, (const char* label, int value)) {
  menus[current].entries.push_back({label, value});
}

WRAP(glutChangeToMenuEntry, void, (int position, const char* label, int value)) {
  change(position, {label, value});
}

WRAP(glutAddSubMenu, void, (const char*, int)) { menus[current].entries.push_back({}); }
WRAP(glutChangeToSubMenu, void, (int position, const char*, int)) { change(position, {}); }
WRAP(glutGetMenu, int, ()) { return current; }
WRAP(glutAttachMenu, void, (int button)) { buttons.insert(button); }
WRAP(glutDetachMenu, void, (int button)) { buttons.erase(button); }

namespace harness {

std::string menuEntries() {
  std::string labels;
  for (const Menu& menu : menus) {
    for (const Entry& entry : menu.entries) {
      labels += entry.label.substr(0, entry.label.find('\n')) + "\n";
    }
  }
  return labels;
}

void chooseMenuEntry(int index) {
  for (current = 0; index >= int(menus.at(current).entries.size()); ++current) {
    index -= int(menus[current].entries.size());
  }
  const Menu& menu = menus[current];
  if (menu.callback) menu.callback(menu.entries[index].value);
}

bool opensMenu(int button) { return buttons.count(button) > 0; }

}  // namespace harness
