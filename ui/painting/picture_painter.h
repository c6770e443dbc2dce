#pragma once

#include "ui/picture/picture.h"

class QPainter;

namespace sway {

/// Draws a picture with lines, polygons and text, in the painter's font. What is further away is drawn first,
/// since a page has no depth.
void paintPicture(QPainter& painter, const Picture& picture);

/// The picture as the bytes of an SVG or a PDF file; see vectorFile().
std::string vectorFileOf(const Picture& picture, const std::string& extension);

}  // namespace sway
