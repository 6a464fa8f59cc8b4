## The text of docs/reference.md, from INDEX, METHODS and the installed package.  To renew that page:
##   tools/octave 'printf ("%s", reference_page ())' >docs/reference.md

function text = reference_page ()
  installed = fileparts (which ("gpu_pcg"));
  text = ["# Function reference\n\n`help NAME` has each function's arguments and an example.\n" ...
          "This page is written by `tools/reference_page.m`.\n" functions_of(installed) method_lists()];
endfunction

function text = functions_of (installed)
  text = "";
  index = strsplit (strtrim (fileread ([fileparts(mfilename ("fullpath")) "/../INDEX"])), "\n");
  for line = index(2:end)
    if (line{1}(1) != " ")
      text = [text "\n## " line{1} "\n\n| Call | What it does |\n|---|---|\n"];
      continue;
    endif
    for name = strsplit (strtrim (line{1}))
      source = regexprep (fileread ([installed "/" name{1} ".m"]), '^## ?', "", "lineanchors");
      [calls, ends] = regexp (source, '@deftypefnx? +\{\} +([^\n]*)', "tokens", "end");
      summary = regexp (source(ends(end)+2:end), '^.*?\.(?=\s)', "match", "once");
      calls = cellfun (@(c) ["`" strtrim(plain (c{1}, "")) "`"], calls, "UniformOutput", false);
      text = [text "| " strjoin(calls, "<br>") " | " plain(summary, "`") " |\n"];
    endfor
  endfor
endfunction

## Texinfo as one line of text, with code between two of QUOTE.
function text = plain (text, quote)
  text = regexprep (text, {'@dots\{\}', '@(var|qcode)\{([^{}]*)\}', '@code\{([^{}]*)\}', '[{}]', '\s+'},
                    {"...", "$2", [quote "$1" quote], "", " "});
endfunction

## The names in a section of the table of methods.
function names = section (name)
  table = fileread ([fileparts(mfilename ("fullpath")) "/../METHODS"]);
  names = regexp (regexp (table, ['\[' name '\]([^[#]*)'], "tokens", "once"){1}, '\w+', "match");
endfunction

## From the comments that begin with "On the device:" in the methods.  Those that say the same share a row.
function text = device_forms ()
  [names, forms] = deal ({});
  for name = sort (section ("octave"))
    source = fileread ([fileparts(mfilename ("fullpath")) "/../inst/@gpuArray/" name{1} ".m"]);
    for form = regexp (source, '## On the device: (.*?)\n\n', "tokens", "once")
      names{end+1} = name{1};
      forms{end+1} = regexprep (form{1}, {'\n##', ' +'}, {"", " "});
    endfor
  endfor
  text = ["## Forms that stay on the device\n\nOther forms of these functions go through the host, and so do their " ...
          "sparse arguments.\n\n| Function | On the device |\n|---|---|\n"];
  [~, first] = unique (forms, "first");
  for form = forms(sort (first))
    text = [text "| `" strjoin(names(strcmp (forms, form)), "`, `") "` | " upper(form{1}(1)) form{1}(2:end) " |\n"];
  endfor
endfunction

function text = method_lists ()
  on_device = setdiff ([section("compiled"), section("question"), section("octave")],
                       {"end", "gpuArray", "loadobj", "subsindex"});
  wrap = @(list) regexprep ([strjoin(sort (strcat ("`", list, "`"))) " "], '(.{1,100}) ', "$1\n");
  text = ["\n## Methods of gpuArray on the device\n\n" wrap(on_device) "\n" ...
          "The iterative solvers are described in [solvers.md](solvers.md), and the sparse `\\` in [direct.md](direct.md).\n" ...
          "Forms that the\n" ...
          "device lacks go through the host: `eig (A, B)` without a definite `B`, `sort` or `cumsum` of a large sparse matrix, a\n" ...
          "system with NaN or Inf, rare options.\n\n" ...
          "Octave's own functions that are written in these run on the device too, among them:\n\n" ...
          wrap(section ("inherited")) "\n" ...
          "Any other compiled function, of Octave or of a package, gets a host copy with the warning below and\n" ...
          "gives host results.\n\n" device_forms() "\n" ...
          "## Methods that go through the host\n\nThese copy their arguments to the host and their results back. Each warns once\n" ...
          "(`gpu:host-fallback`) and shows in the profile.\n\n" wrap(section ("through_host")) "\n" ...
          "## Methods that belong on the host\n\nThese gather their arguments without a warning, and give host results.\n\n" ...
          wrap(section ("for_host"))];
endfunction
