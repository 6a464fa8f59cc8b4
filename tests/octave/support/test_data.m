## The path of NAME among the public test matrices, or without NAME whether
## OCTAVE_GPU_TEST_DATA names their folder.

function path = test_data (name)
  folder = getenv ("OCTAVE_GPU_TEST_DATA");
  if (nargin == 0)
    path = isfolder (folder);
  else
    path = fullfile (folder, name);
  endif
endfunction
