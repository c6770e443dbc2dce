#pragma once

#include <QFont>
#include <QSize>
#include <functional>
#include <string>

class QPainter;

namespace sway {

// These need a QGuiApplication, for its fonts.

/// The font of whatever is saved as vectors. It comes with the program, and has Greek letters and a true
/// minus.
QFont printFont();

/// Reads "1280x720", or "160 × 90 mm" at 96 pixels to the inch. Any other text gives no pixels.
QSize parseSize(const QString& text);

/// The bytes of an SVG or a PDF file of one page, whose text is real text. `extension` is ".svg" or ".pdf",
/// and the size is in pixels of 1/96 inch.
std::string vectorFile(const std::string& extension, const QSize& size, const std::string& title,
                       const std::function<void(QPainter&)>& paint);

}  // namespace sway
