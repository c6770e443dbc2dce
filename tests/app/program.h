#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/json_text.h"
#include "tests/support/scenes.h"

namespace sway::test {

struct Outcome {
    int status = -1;  ///< negative after a crash
    std::string output;
    std::string errors;

    [[nodiscard]] Json json() const { return Json::parse(output); }
};

/// Runs the real program, with no display unless `environment` names one.
Outcome runProgram(const std::vector<std::string>& arguments,
                   const std::map<std::string, std::string>& environment = {});

/// Exports `scene`, and returns the file's path.
std::string exported(const Scratch& scratch, const Scene& scene, const std::string& name,
                     std::vector<std::string> arguments = {});

/// What Poppler's reader finds in a PDF file: `tool` is "pdftotext" or "pdfinfo".
std::string readPdf(const std::string& tool, const std::string& path);

/// Every frame of a video as grey bytes, decoded by ffmpeg.
std::vector<std::string> decodeVideo(const std::string& path);

}  // namespace sway::test
