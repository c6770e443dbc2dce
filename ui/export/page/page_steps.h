#pragma once

#include "ui/export/export.h"
#include "ui/export/page/page_arrays.h"

namespace sway {

/// Makes the list of `StepData` of ui/export/player/data.ts: the scene, and then each step of its lesson.
Json pageStepsOf(const ExportTask& task, PageArrays& arrays);

}  // namespace sway
