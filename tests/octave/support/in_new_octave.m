## Run CODE in a new Octave with the package loaded and the environment settings
## SETTINGS, and assert that it ends well within a minute.

function output = in_new_octave (code, settings = "")
  root = fileparts (fileparts (fileparts (fileparts (mfilename ("fullpath")))));
  script = [tempname() ".m"];
  cleanup = onCleanup (@() delete (script));
  write_text (script, code);
  [status, output] = system (sprintf ("%s timeout -s KILL 60 '%s/tools/octave' 'source (\"%s\")' 2>&1",
                                      settings, root, script));
  assert (status == 0, "status %d: %s", status, output);
endfunction
