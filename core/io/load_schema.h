#pragma once

#include "core/io/scene_codecs.h"

namespace sway {

codec::Object<Signal> signalCodec(const codec::Path& path);

void describeLoad(Fields& fields, Load& load, const Scene& scene, const codec::Path& path);

}  // namespace sway
