/* zlib's levels on a text file: zlib's own header, or the file named after `--`. */
#include <bench/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { max_text_size = 1 << 20 };

static const char* text_file = DEFAULT_TEXT_FILE;

static uLong read_text(Bytef* text) {
  FILE* file = fopen(text_file, "rb");
  if (file == NULL) return 0;
  const size_t size = fread(text, 1, max_text_size, file);
  fclose(file);
  return (uLong)size;
}

static void compress_text(const benchplugin_run* run, void* level) {
  /* What comes before the first `benchplugin_next`, and after the last, is not timed. */
  Bytef* text = malloc(max_text_size);
  Bytef* packed = malloc(compressBound(max_text_size));
  const uLong size = read_text(text);
  if (size == 0) benchplugin_fail(run, "the text file is missing or empty");

  double bytes = 0;
  uLongf packed_size = 0;
  for (uint64_t n; (n = benchplugin_next(run)) != 0;) {
    bytes += (double)n * (double)size;
    while (n-- != 0) {
      packed_size = compressBound(size);
      compress2(packed, &packed_size, text, size, *(int*)level);
    }
  }

  benchplugin_bytes(run, bytes);
  run->counter(run->context, "compression", (double)size / (double)packed_size, 0);
  free(packed);
  free(text);
}

BENCH_PLUGIN(host) {
  static int levels[] = {1, 6, 9};
  if (host->argc > 1) text_file = host->argv[1];
  benchplugin_add(host, "level_1", compress_text, &levels[0]);
  benchplugin_add(host, "level_6", compress_text, &levels[1]);
  benchplugin_add(host, "level_9", compress_text, &levels[2]);
}
