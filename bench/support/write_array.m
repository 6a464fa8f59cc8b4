## Write the elements of A to FILE as raw numbers, for the peers.

function write_array (file, a, precision = "double")
  fid = fopen (file, "w");
  assert (fwrite (fid, gather (cast (a, precision)), precision), numel (a));
  fclose (fid);
endfunction
