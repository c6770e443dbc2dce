#pragma once

#include "core/io/json_fields.h"
#include "core/model/scene.h"

namespace sway {

/// The keys "bodies", "joints" and "constraints". A scene with no model gets an empty one, or that of
/// `known`.
void describeLinkage(Fields& fields, Scene& scene, const codec::Object<Signal>& signal, const Scene& known);

}  // namespace sway
