%!shared root
%! root = canonicalize_file_name (fullfile (fileparts (which ("agree")), "..", "..", ".."));

%!function run_example (code)
%!  evalc (code);
%!endfunction

%!test # the list of methods is that of the source
%! addpath ([root "/tools"]);
%! restore = onCleanup (@() rmpath ([root "/tools"]));
%! assert (fileread ([root "/docs/methods.md"]), method_list ());

%!test # every public function has an example in its help, and it runs
%! files = glob (strcat (root, {"/inst/[a-z]*.m", "/inst/@*/gpu*.m", "/inst/private/missing/*.m"}))';
%! assert (numel (files) > 25);
%! for file = files
%!   example = regexp (fileread (file{1}), '@example\n(.*?)## @end example', "tokens", "once");
%!   assert (! isempty (example), "%s has no example", file{1});
%!   run_example (strrep (regexprep (example{1}, '^## ?', "", "lineanchors"), "@@", "@"));
%! endfor

%!test # so do the examples of the README and the manual
%! for file = glob (strcat (root, {"/README.md", "/docs/*.md"}))'
%!   for example = regexp (fileread (file{1}), '```octave\n(.*?)```', "tokens")
%!     run_example (example{1}{1});
%!   endfor
%! endfor
