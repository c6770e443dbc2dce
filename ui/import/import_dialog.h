#pragma once

#include <functional>

#include "ui/import/importer.h"

class QWidget;

namespace sway {

/// Previews the files of `start`, and lets the user correct each guess. It returns at once, and calls
/// `onAccept` later.
void askToImport(QWidget* parent, const ImportChoices& start,
                 const std::function<void(const Scene&)>& onAccept);

}  // namespace sway
