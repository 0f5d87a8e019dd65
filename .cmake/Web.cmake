# The engine for a browser: engine.wasm, and engine.js, which starts it in a worker.
add_executable(engine)
target_link_libraries(engine PRIVATE murphy_web murphy_core)
# conda-forge pairs this Emscripten with a Binaryen that is too old for it to link above -O1.
target_link_options(engine PRIVATE -O1 -g0 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_NAME=startEngine
                    -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=wasmBinary -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
                    -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=_murphy_answer,_free
                    -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString)

# Boost's licence asks for no notice in a compiled program, and Debian's is as large as a sixth of the page.
set(inside libfmt-dev nlohmann-json3-dev libcsv-dev libcmark-gfm-dev libutf8proc-dev libminizip-dev
           libpugixml-dev libtidy-dev)
set(made ${PROJECT_BINARY_DIR}/packaging)
set(documents .)
include(.cmake/Notices.cmake)
foreach(notice LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT)
  string(MAKE_C_IDENTIFIER emscripten/${notice} name)
  install(FILES ${EMSCRIPTEN_ROOT_PATH}/${notice} DESTINATION notices RENAME ${name})
endforeach()
