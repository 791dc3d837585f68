// Sixteen steps of CRC-32.
module crc(input [31:0] state, input [15:0] data, output reg [31:0] next);
  integer i;
  always @* begin
    next = state;
    for (i = 0; i < 16; i = i + 1)
      next = (next >> 1) ^ ({32{next[0] ^ data[i]}} & 32'hEDB88320);
  end
endmodule
