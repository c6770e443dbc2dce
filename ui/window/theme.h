#pragma once

namespace sway {

/// Gives the application its colours, font, style sheet and icon.
void applyTheme();

}  // namespace sway
