#pragma once

#include "GLSL/Extensions/Extension.h"
#include "Support/Flags.h"

#include <kiln/options.hpp>

#include <array>
#include <initializer_list>

namespace kiln::front::glsl {

using Stages = ir::Flags<Stage, uint16_t>;
using Clients = ir::Flags<Client, uint8_t>;

/// Where a feature is available: in the versions that have it in core, or through any one of some extensions;
/// in either case only in the given stages and for the given targets. The default gate is open everywhere.
///
///     constexpr Gate gather = since(400, 310).orWith({Extension::ARB_texture_gather}, 130, never);
///     constexpr Gate rayQuery = with({Extension::EXT_ray_query}, 460, never).onlyFor(Client::Vulkan);
///     constexpr Gate ftransform = since(110, never).compatibilityFrom(140).onlyIn(Stage::Vertex);
struct Gate {
    static constexpr size_t maxExtensions = 10;

    uint16_t desktop = 0; ///< the first version with the feature in core
    uint16_t es = 0;
    uint16_t desktopExtended = never; ///< the first version in which an extension can provide it
    uint16_t esExtended = never;
    uint16_t desktopRemoved = never; ///< the first version without it, but for the compatibility profile
    uint16_t esRemoved = never;
    Stages stages;   ///< empty for all
    Clients clients; ///< empty for all
    uint8_t extensionsUsed = 0;
    std::array<Extension, maxExtensions> extensionSlots{};

    constexpr std::span<const Extension> extensions() const { return {extensionSlots.data(), extensionsUsed}; }

    /// Also available with any of `extensions`, from the given versions on. A second call adds extensions.
    constexpr Gate orWith(std::initializer_list<Extension> extensions, uint16_t fromDesktop = 0,
                          uint16_t fromEs = 0) const {
        Gate gate = *this;
        for (const Extension extension : extensions)
            gate.extensionSlots[gate.extensionsUsed++] = extension;
        gate.desktopExtended = fromDesktop < desktopExtended ? fromDesktop : desktopExtended;
        gate.esExtended = fromEs < esExtended ? fromEs : esExtended;
        return gate;
    }
    /// From this desktop version on, only the compatibility profile has it.
    constexpr Gate compatibilityFrom(uint16_t version) const {
        Gate gate = *this;
        gate.desktopRemoved = version;
        return gate;
    }
    constexpr Gate removedInEs(uint16_t version) const {
        Gate gate = *this;
        gate.esRemoved = version;
        return gate;
    }
    constexpr Gate onlyIn(Stages allowed) const {
        Gate gate = *this;
        gate.stages = allowed;
        return gate;
    }
    constexpr Gate onlyFor(Clients allowed) const {
        Gate gate = *this;
        gate.clients = allowed;
        return gate;
    }
};

/// In core from these versions on; either may be `never`.
constexpr Gate since(uint16_t desktop, uint16_t es) { return {desktop, es}; }

/// Only with one of `extensions`, from the given versions on.
constexpr Gate with(std::initializer_list<Extension> extensions, uint16_t fromDesktop = 0, uint16_t fromEs = 0) {
    return since(never, never).orWith(extensions, fromDesktop, fromEs);
}

constexpr Gate always;
constexpr Gate nowhere = since(never, never);
constexpr Clients spirvClients{Client::OpenGL, Client::Vulkan};
constexpr Clients notVulkan{Client::None, Client::OpenGL};
constexpr Stages rayStages{Stage::RayGeneration, Stage::Intersection, Stage::AnyHit,
                           Stage::ClosestHit,    Stage::Miss,         Stage::Callable};
constexpr Stages workgroupStages{Stage::Compute, Stage::Task, Stage::Mesh};

} // namespace kiln::front::glsl
