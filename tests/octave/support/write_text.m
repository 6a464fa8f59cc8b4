## Replace FILE by the bytes of TEXT.

function write_text (file, text)
  fid = fopen (file, "w");
  fwrite (fid, text);
  fclose (fid);
endfunction
