import java.util.Scanner;

// mem[0] is n, mem[1] is i, and mem[2] is the sum.
class ProgTrad {
  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    int[] mem = new int[100];
    int ic = 0;
    while (true) {
      switch (ic++) {
        case 0: mem[0] = in.nextInt(); break;
        case 1: mem[1] = 1; break;
        case 2: if (mem[1] > mem[0]) ic = ic + 6; break;      // past the loop
        case 3: if (mem[1] % 2 != 0) ic = ic + 2; break;      // to the else
        case 4: mem[2] = mem[2] + mem[1]; break;
        case 5: ic = ic + 1; break;                           // past the else
        case 6: mem[2] = mem[2] + mem[1] * mem[1]; break;
        case 7: mem[1] = mem[1] + 1; break;
        case 8: ic = ic - 7; break;                           // back to the test
        case 9: System.out.println(mem[2]); break;
        case 10: System.exit(0);
      }
    }
  }
}
