#pragma once

class QMenuBar;

namespace sway {

/// The manual, a sheet with the shortcuts of all the bar's menus, and what the program is.
void addHelpMenu(QMenuBar& bar);

}  // namespace sway
