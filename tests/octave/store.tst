%!shared formats
%! formats = {"-text", "-binary", "-float-binary", "-zip", "-v6", "-v7"};
%! if (__have_feature__ ("HDF5"))
%!   formats{end+1} = "-hdf5";
%! endif

%!function loaded = round_trip (value, format)
%!  file = tempname ();
%!  cleanup = onCleanup (@() delete (file));
%!  after = 7;
%!  save (format, file, "value", "after");
%!  loaded = load (file);
%!  assert (loaded.after, 7);
%!  loaded = loaded.value;
%!endfunction

%!test # every kind of array, alone and inside structs and cells, in every format
%! for format = formats
%!   for a = stored_sample ()
%!     G = gpuArray (a{1});
%!     nested = round_trip ({struct("field", {G, 1}), G}, format{1});
%!     for loaded = {round_trip(G, format{1}), nested{1}(1).field, nested{2}}
%!       assert (isgpuarray (loaded{1}) && iscomplex (gather (loaded{1})) == iscomplex (a{1}));
%!       assert_same (loaded{1}, a{1});
%!     endfor
%!   endfor
%! endfor

%!test # views, pending results, single sparse matrices and very long sparse columns
%! A = magic (6) + 1i;
%! for format = formats
%!   assert_same (round_trip (gpuArray (A)'(2:2:end,:), format{1}), A'(2:2:end,:));
%!   assert_same (round_trip (gpuArray (A) + 1, format{1}), A + 1);
%!   assert_same (full (round_trip (single (gpuArray (sparse (A)))', format{1})), single (A'));
%!   column = round_trip (sparse (gpuArray (1e12), 1, 5), format{1});
%!   assert ({size(column), gather(find (column))}, {[1e12, 1], 1e12});
%!   assert (all (round_trip (gpuArray ([1 2]), format{1})));
%! endfor

%!test # format version 1 loads, also in a new Octave without a GPU
%! samples = fullfile (fileparts (which ("stored_sample")), "..", "samples");
%! for file = {"version-1.txt", "version-1.bin", "version-1.mat"}
%!   cellfun (@assert_same, load (fullfile (samples, file{1})).arrays, stored_sample ());
%! endfor
%! file = tempname ();
%! cleanup = onCleanup (@() delete (file));
%! for format = {"-text", "-v7"}
%!   G = gpuArray (speye (2)) * 21;
%!   save (format{1}, file, "G");
%!   assert (regexp (in_new_octave (["load " file "; disp (full (gather (sum (G(:)))))"],
%!                                  "OCTAVE_GPU_BACKEND=cpu"), "^42"));
%! endfor

%!test # every damaged byte is noticed, and a later version is named
%! file = tempname ();
%! cleanup = onCleanup (@() delete (file));
%! G = gpuArray (sparse ([0 1; 2 0]));
%! save ("-binary", file, "G");
%! bytes = fileread (file);
%! start = strfind (bytes, "GPUARRAY");
%! for k = start:numel (bytes)
%!   write_text (file, [bytes(1:k-1), char(bitxor (double (bytes(k)), 64)), bytes(k+1:end)]);
%!   failure = error_of (@() load (file));
%!   assert (failure.identifier, "gpu:file");
%!   assert (! isempty (strfind (failure.message, "newer gpu package")), any (k - start == 8:11));
%! endfor
%! write_text (file, bytes(1:end-9));
%! assert (error_of (@() load (file)).identifier, "gpu:file");

%!test # an array whose data is gone does not spoil the file
%! value = {gpuArray(single (1:3)), 5};
%! reset (gpuDevice ());
%! warning ("off", "gpu:device", "local");
%! for format = formats
%!   cellfun (@assert_same, round_trip (value, format{1}), {single([]), 5});
%! endfor
