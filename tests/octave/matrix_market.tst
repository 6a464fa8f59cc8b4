%!function A = read_text (text)
%!  file = tempname ();
%!  cleanup = onCleanup (@() delete (file));
%!  write_text (file, text);
%!  A = gpu_mmread (file);
%!endfunction

%!function A = read_body (banner, body)
%!  A = read_text (["%%MatrixMarket matrix " banner "\n" body]);
%!endfunction

%!function [B, banner] = round_trip (A, varargin)
%!  file = [tempname() pick(".mtx", ".mtx.gz")];
%!  cleanup = onCleanup (@() delete (file));
%!  gpu_mmwrite (file, somewhere (A), varargin{:});
%!  B = gpu_mmread (file);
%!  fid = fopen (file, merge (file(end) == "z", "rz", "r"));
%!  banner = fgetl (fid)(23:end);
%!  fclose (fid);
%!endfunction

%!test # every layout, field and symmetry round-trips exactly
%! seed (1);
%! mirrors = {"general", @(X) X; "symmetric", @(X) X + X.'; ...
%!            "skew-symmetric", @(X) X - X.'; "hermitian", @(X) X + X'};
%! for mirror = mirrors'
%!   for layout = {"array", @full; "coordinate", @sparse}'
%!     X = randn (9) .* 10 .^ randi ([-300, 300], 9) .* (rand (9) < 0.5);
%!     for field = {"real", X; "complex", X + 1i * X'; "integer", round(X)}'
%!       A = layout{2} (mirror{2} (field{2}));
%!       [B, banner] = round_trip (A, "symmetry", mirror{1}, "field", field{1});
%!       assert (B, A);
%!       assert (banner, strjoin ({layout{1}, field{1}, mirror{1}}));
%!     endfor
%!   endfor
%! endfor

%!test # special values, other classes and empty matrices
%! special = [-0, NaN, Inf, -Inf, realmin / 4, realmax, 0.1, 1 + eps, 2^53 + 2];
%! assert_same (round_trip (special), special);
%! assert (round_trip (single (pi)), double (single (pi)));
%! assert (nthargout (1:2, @round_trip, int8 ([-128 127])), {[-128 127], "array integer general"});
%! assert (nthargout (1:2, @round_trip, speye (2) > 0), {speye(2), "coordinate pattern general"});
%! assert_same (round_trip (zeros (0, 3)), zeros (0, 3));
%! assert_same (round_trip (sparse (4, 2)), sparse (4, 2));

%!warning <line 3: an integer beyond flintmax was rounded> round_trip (intmax ("int64"));

%!test # files as other programs write them
%! text = "\xEF\xBB\xBF%%matrixmarket MATRIX Coordinate REAL Symmetric\r\n\r\n2\t2 2\r\n1 2 1.5D+1\r\n\r\n 2 2 -2";
%! assert (read_text (text), sparse ([0 15; 15 -2]));
%!assert (read_body ("coordinate real general", "2 1 4\n2 1 1\n1 1 5\n2 1 -1\n1 1 2\n"), sparse ([7; 0]))

%!error <line 3: the value "1,5" is not a number \(a decimal comma> read_body ("array real general", "1 1\n1,5\n")
%!error <line 3: the file ends after 1 of 1000000000000 entries>
%! read_body ("array real general", "1000000 1000000\n1\n")
%!error <line 3: unexpected text "7"> read_body ("coordinate real general", "1 1 1\n1 1 2 7\n")
%!error <line 3: the row index 0 is out of range \(1 to 2\)> read_body ("coordinate pattern general", "2 2 1\n0 1\n")
%!error <line 2: a symmetric matrix must be square> read_body ("array real symmetric", "1 2\n1\n")
%!error <lists one triangle> read_body ("coordinate real symmetric", "2 2 2\n2 1 3\n1 2 3\n")
%!error <diagonal of a skew-symmetric> read_body ("coordinate real skew-symmetric", "1 1 1\n1 1 3\n")
%!error <does not fit the integer field> read_body ("array integer general", "1 1\n2.5\n")
%!error <line 1: the file is empty> read_text ("")
%!error <zero byte> read_text ("%\0%\0M\0")
%!error id=gpu:file gpu_mmread (tempdir ())

%!test # damaged gzip data
%! file = [tempname() ".gz"];
%! cleanup = onCleanup (@() delete (file));
%! gpu_mmwrite (file, magic (60));
%! bytes = fileread (file);
%! assert (error_of (@() read_text (bytes(1:end-4))).message(end-8:end), "cut short");
%! bytes(end-6) = bitxor (double (bytes(end-6)), 1);
%! assert (error_of (@() read_text (bytes)).message(end-6:end), "damaged");

%!testif ; test_data () # the public matrices have their listed figures
%! for matrix = public_matrices ()
%!   assert (nnz (matrix.A), matrix.nnz);
%!   assert (norm (matrix.A, "fro"), matrix.norm, -1e-9);
%!   assert (isequal (round_trip (matrix.A), matrix.A));
%! endfor

%!testif ; test_data () # the files of fast_matrix_market's tests
%! read = @(name) gpu_mmread (test_data (["format/" name ".mtx"]));
%! general = glob (test_data ("format/*_general.mtx"))';
%! nist = glob (test_data ("format/*nist_ex1*.mtx"))';
%! assert ([numel(general), numel(nist)], [8, 4]);
%! for file = general
%!   assert (gpu_mmread (strrep (file{1}, "_general", "")), gpu_mmread (file{1}));
%! endfor
%! for file = nist
%!   assert (gpu_mmread (file{1}), sparse ([1 2 3 1 4 4 4 5], [1 2 3 4 2 4 5 5],
%!                                         [1 10.5 0.015 6 250.5 -280 33.32 12]));
%! endfor
%! for name = {"eye3", "eye3_array", "eye3_complex", "eye3_pattern", ...
%!             "permissive_banner_leading_spaces_eye3", "permissive_banner_one_percent_eye3"}
%!   assert (isequal (read (name{1}), eye (3)));
%! endfor
%! for name = {"vector_array", "vector_coordinate", "vector_coordinate_dupes"}
%!   assert (full (read (name{1})), [101; 202; 0; 404]);
%! endfor
%! assert (read ("permissive_lines_indented"), sparse (1));

%!testif ; test_data () # their invalid files are refused with the file, the line and the cause
%! for bad = {"bad_banner", "line 1: the banner must start"
%!            "bad_field", "line 1: unknown field"
%!            "bad_value", "line 3: the value \"not_a_double\" is not a number"
%!            "dimensions_out_of_range_1", "line 3: the number of rows -3 is out of range"
%!            "indices_out_of_range_1", "line 5: the row index 5000 is out of range"
%!            "matrix_coord_too_long", "line 7: more entries than the 3 declared"
%!            "truncated_header_1", "line 2: the file ends before the line with the size"
%!            "truncated_line_1", "line 5: the value is missing"
%!            "truncated_lines", "line 4: the file ends after 2 of 12 entries"}'
%!   file = test_data (["format/invalid_" bad{1} ".mtx"]);
%!   failure = error_of (@() gpu_mmread (file));
%!   assert (failure.identifier, "gpu:file");
%!   assert (startsWith (failure.message, ["gpu_mmread: " file ", " bad{2}]), failure.message);
%! endfor

%!test # every mix of the habits of other programs, in a folder with spaces and accents
%! seed (2);
%! folder = [tempname() " donn\xC3\xA9es r\xC3\xA9elles"];
%! mkdir (folder);
%! file = [folder "/ma matrice.MTX"];
%! cleanup = onCleanup (@() unlink (file) + rmdir (folder));
%! A = sparse ([4 -1e-3 0; -1e-3 5e20 2; 0 2 0]);
%! habits = {@upper, @(t) strrep (t, "e+", "D+"), @(t) strrep (t, "e-", "d-"), @(t) strrep (t, " ", "\t "), ...
%!           @(t) strrep (t, "\n", "\n\n"), @(t) strrep (t, "\n", "\r\n"), @deblank, @(t) ["\xEF\xBB\xBF" t]};
%! for trial = 1:200
%!   [i, j, v] = find (pick (tril (A), triu (A)));
%!   text = ["%%MatrixMarket matrix coordinate real symmetric\n% Note\n3 3 4\n" sprintf("%d %d %e\n", [i, j, v]')];
%!   for habit = habits(rand (size (habits)) < 0.5)
%!     text = habit{1} (text);
%!   endfor
%!   write_text (file, text);
%!   assert (gpu_mmread (file), A);
%! endfor
%! gpu_mmwrite (file, 2 * A);
%! assert (gpu_mmread (file), 2 * A);

%!error <line 2: a file of 12000\d+ bytes cannot hold 400000 entries>
%! read_body ("coordinate real general", ["1 1 400000\n" repmat("1 1 1\n", 1, 2e5)])
%!error id=gpu:out-of-memory read_body ("coordinate real general", "1 1000000000000 0\n")

%!test # a full disk is reported, and an existing file stays as it was
%! assert (regexp (error_of (@() gpu_mmwrite ("/dev/full", magic (3))).message, "No space left"));
%! folder = tempname ();
%! mkdir (folder);
%! file = [folder "/kept.mtx"];
%! cleanup = onCleanup (@() unlink (file) + rmdir (folder));
%! gpu_mmwrite (file, magic (3));
%! output = in_new_octave (["try, gpu_mmwrite ('" file "', rand (300)); catch e, disp (e.identifier); end"],
%!                         "ulimit -f 200;");
%! assert (! isempty (strfind (output, "gpu:file")));
%! assert ({gpu_mmread(file), readdir(folder)}, {magic(3), {"."; ".."; "kept.mtx"}});
