## The SuiteSparse matrices of the test data (T. Davis and Y. Hu, CC BY 4.0), with
## their published figures.  "jacobi" is the number of iterations that Octave
## 7.3's pcg takes to 1e-8 for b = A * ones, or 0 if A is not positive definite.

function list = public_matrices ()
  table = {"1138_bus",      4054,   125946.1594,    936
           "bcsstk13",      83883,  7.536390473e12, 1361
           "bcsstk14",      63454,  6.469557262e10, 297
           "bcsstk16",      290378, 6.006028771e10, 197
           "bcsstk18",      149090, 2.363537298e11, 944
           "mhd1280b",      22778,  110.2105777,    45
           "nos3",          15844,  7714.483142,    220
           "nos7",          4617,   29699335.28,    97
           "adder_dcop_05", 11097,  7.469555427,    0
           "cryg2500",      12349,  42849.99636,    0
           "lp_e226",       2768,   3499.966156,    0
           "olm1000",       3996,   1260942.211,    0
           "plsk1919",      9662,   24.11857614,    0
           "rajat01",       43250,  207.9663434,    0
           "watt_2",        11550,  13.78404875,    0
           "young1c",       4089,   6484.533199,    0};
  list = cell2struct (table, {"name", "nnz", "norm", "jacobi"}, 2)';
  for k = 1:numel (list)
    list(k).A = gpu_mmread (test_data ([list(k).name ".mtx.gz"]));
  endfor
endfunction
