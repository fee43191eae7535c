# The third-party libraries. Each is a target named tickwell_dep_NAME; FindOrBuild.cmake says where it comes from.
include(FindOrBuild)

tickwell_release(xxhash https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
tickwell_header_library(xxhash xxhash.h NOTICE "xxHash - ")

tickwell_release(utf8proc https://github.com/JuliaStrings/utf8proc/archive/v2.8.0.tar.gz
    a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
tickwell_library(utf8proc PACKAGE libutf8proc NOTICE LICENSE.md INCLUDES . FILES utf8proc.c
    PUBLIC_DEFINES UTF8PROC_STATIC)

tickwell_release(libdeflate https://github.com/ebiggers/libdeflate/archive/v1.14.tar.gz
    89e7df898c37c3427b0f39aadcf733731321a278771d20fc553f92da8d4808ac)
tickwell_library(libdeflate PACKAGE libdeflate NOTICE COPYING INCLUDES .
    FILES lib/adler32.c lib/crc32.c lib/deflate_compress.c lib/deflate_decompress.c lib/gzip_decompress.c lib/utils.c
        lib/zlib_compress.c lib/zlib_decompress.c lib/arm/cpu_features.c lib/x86/cpu_features.c)

# Decoding only, in plain C: the vector code for x86 needs an assembler.
tickwell_release(jpeg https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
    254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c)
tickwell_library(jpeg PACKAGE libjpeg NOTICE LICENSE.md INCLUDES .
    FILES jcomapi.c jdapimin.c jdapistd.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c jdinput.c jdmainct.c
        jdmarker.c jdmaster.c jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidctflt.c jidctfst.c jidctint.c
        jidctred.c jmemmgr.c jmemnobs.c jquant1.c jquant2.c jsimd_none.c jutils.c
    DEFINES NO_GETENV NO_PUTENV
    CONFIG jconfig.h [[
#define JPEG_LIB_VERSION 62
#define BITS_IN_JSAMPLE 8
#define MEM_SRCDST_SUPPORTED 1
]] jconfigint.h [[
#define INLINE inline
#define FALLTHROUGH
#define SIZEOF_SIZE_T @CMAKE_SIZEOF_VOID_P@
]] jversion.h [[
#define JVERSION "6b"
#define JCOPYRIGHT_SHORT "The libjpeg-turbo Project and many others"
]])

tickwell_release(ogg https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
    c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705)
tickwell_library(ogg PACKAGE ogg NOTICE COPYING INCLUDES include FILES src/bitwise.c src/framing.c
    CONFIG ogg/config_types.h [[
#include <stdint.h>
#define ogg_int16_t int16_t
#define ogg_uint16_t uint16_t
#define ogg_int32_t int32_t
#define ogg_uint32_t uint32_t
#define ogg_int64_t int64_t
#define ogg_uint64_t uint64_t
]])

# Decoding only: vorbisfile, without vorbisenc.
tickwell_release(vorbis https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.xz
    b33cc4934322bcbf6efcbacf49e3ca01aadbea4114ec9589d1b1e9d20f72954b)
tickwell_library(vorbis PACKAGE vorbisfile NOTICE COPYING LINKS ogg INCLUDES include
    FILES lib/analysis.c lib/bitrate.c lib/block.c lib/codebook.c lib/envelope.c lib/floor0.c lib/floor1.c lib/info.c
        lib/lookup.c lib/lpc.c lib/lsp.c lib/mapping0.c lib/mdct.c lib/psy.c lib/registry.c lib/res0.c
        lib/sharedbook.c lib/smallft.c lib/synthesis.c lib/vorbisfile.c lib/window.c)

# Before 1.3.1 it defines fdopen away on macOS, which breaks the system's headers.
tickwell_release(zlib https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
tickwell_library(zlib PACKAGE zlib NOTICE LICENSE INCLUDES .
    FILES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c
    DEFINES $<$<BOOL:${APPLE}>:fdopen=fdopen>)
tickwell_library(minizip PACKAGE minizip TREE zlib LINKS zlib INCLUDES contrib
    NOTICE contrib/minizip/unzip.h "part of the MiniZip project"
    FILES contrib/minizip/ioapi.c contrib/minizip/unzip.c contrib/minizip/zip.c
    DEFINES NOCRYPT $<$<NOT:$<BOOL:${WIN32}>>:USE_FILE32API>)

# The entropy only salts expat's hash tables. The engine refuses a DOCTYPE that declares anything, but Debian's patched
# source does not compile without the code for one.
tickwell_release(expat https://github.com/libexpat/libexpat/releases/download/R_2_7_1/expat-2.7.1.tar.xz
    354552544b8f99012e5062f7d570ec77f14b412a3ff5c7d8d0dae62c0d217c30)
tickwell_library(expat PACKAGE expat NOTICE COPYING INCLUDES lib FILES lib/xmlparse.c lib/xmlrole.c lib/xmltok.c
    PUBLIC_DEFINES XML_STATIC DEFINES $<$<BOOL:${EMSCRIPTEN}>:XML_MIN_SIZE> OPTIONS $<$<BOOL:${EMSCRIPTEN}>:-Oz>
    CONFIG expat_config.h [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_POOR_ENTROPY 1
]])

# TrueType and OpenType, also inside WOFF.
tickwell_release(freetype https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
    0550350666d427c74daeb85d5ac7bb353acba5f76956395995311a9c6f063289)
tickwell_library(freetype PACKAGE freetype2 NOTICE docs/FTL.TXT LINKS zlib INCLUDES include
    FILES src/base/ftbase.c src/base/ftbbox.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftglyph.c
        src/base/ftinit.c src/base/ftmm.c src/base/ftstroke.c src/base/ftsynth.c src/base/ftsystem.c
        src/autofit/autofit.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/pshinter/pshinter.c
        src/psnames/psnames.c src/raster/raster.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
    DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB
    CONFIG freetype/config/ftmodule.h [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])

include(HarfBuzz)

# Decompression only.
tickwell_release(zstd https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
tickwell_library(zstd PACKAGE libzstd INCLUDES lib DEFINES ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_TRACE=0
    NOTICE LICENSE
    FILES lib/common/entropy_common.c lib/common/error_private.c lib/common/fse_decompress.c lib/common/xxhash.c
        lib/common/zstd_common.c lib/decompress/huf_decompress.c lib/decompress/zstd_ddict.c
        lib/decompress/zstd_decompress.c lib/decompress/zstd_decompress_block.c)

# Writing only, for the timeline.
tickwell_release(giflib https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
    be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb)
tickwell_library(giflib PACKAGE libgif NOTICE COPYING INCLUDES .
    FILES egif_lib.c gif_hash.c gifalloc.c openbsd-reallocarray.c)

# Only what sealed UDP takes, and what sodium_init refers to, in portable C. A browser seals its own packets.
if(NOT EMSCRIPTEN)
    tickwell_release(sodium https://github.com/jedisct1/libsodium/releases/download/1.0.18-RELEASE/libsodium-1.0.18.tar.gz
        6f504490b342a4f8a4c4a02fc9b866cbef8622d5df4e5452b46be121e46636c1)
    set(files
        crypto_aead/chacha20poly1305/sodium/aead_chacha20poly1305.c crypto_auth/hmacsha256/auth_hmacsha256.c
        crypto_core/ed25519/ref10/ed25519_ref10.c crypto_core/hchacha20/core_hchacha20.c
        crypto_core/salsa/ref/core_salsa_ref.c crypto_generichash/blake2b/ref/blake2b-compress-ref.c
        crypto_generichash/blake2b/ref/blake2b-ref.c crypto_generichash/blake2b/ref/generichash_blake2b.c
        crypto_hash/sha256/cp/hash_sha256_cp.c crypto_onetimeauth/poly1305/donna/poly1305_donna.c
        crypto_onetimeauth/poly1305/onetimeauth_poly1305.c crypto_pwhash/argon2/argon2-core.c
        crypto_pwhash/argon2/argon2-fill-block-ref.c crypto_pwhash/argon2/blake2b-long.c
        crypto_scalarmult/crypto_scalarmult.c crypto_scalarmult/curve25519/ref10/x25519_ref10.c
        crypto_scalarmult/curve25519/scalarmult_curve25519.c crypto_stream/chacha20/ref/chacha20_ref.c
        crypto_stream/chacha20/stream_chacha20.c crypto_stream/salsa20/ref/salsa20_ref.c
        crypto_stream/salsa20/stream_salsa20.c crypto_verify/sodium/verify.c randombytes/randombytes.c
        randombytes/sysrandom/randombytes_sysrandom.c sodium/core.c sodium/runtime.c sodium/utils.c)
    list(TRANSFORM files PREPEND src/libsodium/)
    tickwell_library(sodium PACKAGE libsodium NOTICE LICENSE INCLUDES src/libsodium/include src/libsodium/include/sodium
        FILES ${files} PUBLIC_DEFINES SODIUM_STATIC
        DEFINES CONFIGURED=1 NATIVE_LITTLE_ENDIAN $<$<NOT:$<BOOL:${WIN32}>>:HAVE_PTHREAD>
        CONFIG sodium/version.h "#define SODIUM_VERSION_STRING \"1.0.18\"\n")
endif()

if(TICKWELL_TESTS)
    tickwell_release(cmocka https://cmocka.org/files/1.1/cmocka-1.1.5.tar.xz
        f0ccd8242d55e2fd74b16ba518359151f6f8383ff8aef4976e48393f77bba8b6)
    tickwell_library(cmocka PACKAGE cmocka INCLUDES include FILES src/cmocka.c
        DEFINES HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_SNPRINTF HAVE_VSNPRINTF
        PUBLIC_DEFINES $<$<BOOL:${EMSCRIPTEN}>:_UINTPTR_T_DEFINED>)
endif()
