// The files of the live page. All are in the program, so no path of a request ever names a file.
#include "irgen/tools/serve/parts.h"

#include "irgen/config.h"
#include "irgen/tools/page/page.h"

#define EMBED(name, file) EMBED_FILE(name, PPC_SOURCE_DIR "/irgen/tools/serve/live/" file)
EMBED(head_html, "head.html");
EMBED(body_html, "body.html");
EMBED(live_style, "live.css");
EMBED(live_script, "live.js");
EMBED(editor_script, "editor.js");
EMBED(files_script, "files.js");
EMBED(requests_script, "requests.js");
EMBED(task_script, "task.js");
EMBED(work_script, "work.js");
EMBED_FILE(codemirror_script, PPC_CODEMIRROR_DIR "/lib/codemirror.js");
EMBED_FILE(codemirror_style, PPC_CODEMIRROR_DIR "/lib/codemirror.css");

static const struct {
  const char *path;
  const EmbeddedFile *file;
} FILES[] = {{"/live.css", &live_style},
             {"/live.js", &live_script},
             {"/editor.js", &editor_script},
             {"/files.js", &files_script},
             {"/requests.js", &requests_script},
             {"/task.js", &task_script},
             {"/work.js", &work_script},
             {"/codemirror.js", &codemirror_script},
             {"/codemirror.css", &codemirror_style}};

const char *asset_find(const char *path, GString *out) {
  if (g_str_equal(path, "/"))
    page_write_html(head_html.start, body_html.start, out);
  if (g_str_equal(path, "/page.js"))
    page_write_script(out);
  if (g_str_equal(path, "/page.css"))
    g_string_append(out, page_style());
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
    if (g_str_equal(path, FILES[i].path))
      g_string_append(out, FILES[i].file->start);
  return out->len == 0                    ? NULL
         : g_str_has_suffix(path, ".js")  ? "text/javascript; charset=utf-8"
         : g_str_has_suffix(path, ".css") ? "text/css; charset=utf-8"
                                          : "text/html; charset=utf-8";
}
