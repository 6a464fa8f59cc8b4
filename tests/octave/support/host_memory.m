## The resident memory of this process, in bytes.

function bytes = host_memory ()
  bytes = 1024 * str2double (regexp (fileread ("/proc/self/status"), 'VmRSS:\s*(\d+)', "tokens", "once"){1});
endfunction
