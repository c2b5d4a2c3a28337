#include "blur.frag.TAPS_3.h"
#include "blur.frag.TAPS_9.h"
#include "fullscreen.vert.h"

#include <kiln/kiln.hpp>

#include <cstdio>
#include <iterator>

int main() {
    std::printf("Kiln %s embedded modules of %zu, %zu and %zu words\n", kiln::version(), std::size(fullscreen_vert),
                std::size(blur_frag_TAPS_3), std::size(blur_frag_TAPS_9));
}
