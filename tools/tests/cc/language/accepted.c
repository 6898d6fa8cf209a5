/* Each line is a program that Borland C++ 3.1 compiles as C. */
int f(a,b) register a; char b[]; { return a+*b; } main(){ return f(1,"a"); }
struct s{int a;}; main(){ int *p=0; long l=p; char *q=l; q=5; l=q; return p==l; }
char s[3]="abc"; char t[]={"abc"}; char *u[]={"a","b"}; char v[2][3]={"ab","cd"}; int w={1}; main(){}
main(){ char c; (int)c; switch(c){ int z; default: ; case 1: case 2:; } lab: ; }
typedef int T; main(){ int T=1; return T; } f(T T){return T;}
typedef struct {int a;} T; typedef struct {int a;} U; struct {T T; U U;} x; main(){return x.T.a;}
void f(){ return 1; } int g(){ return; } main(){}
int far *p, near *q, huge *r; int _seg *s; main(){ p=q; r=p; q=(int near*)p; p=s+q; return *s+s[1]; }
main(){ float f=1; switch((int)f){} return !f && f?1:2; }
int x; int x; int x=1; extern int x; static int y; static int y=2; main(){}
main(){ int i; for(i=0;i<1;i++){ int j=i, k[2]={1,2}; struct{int a,b;} s={1,2}; } ; ; };
main(){ void *p; (char*)p+=1; ((char*)p)++; *((int*)p)++=1; (long)p=0; }
void (*t[])()={0,0}; int (*g(int a))(void){return 0;} main(){ (**t)(); (*t[0])(1,2); g(1)(); }
void interrupt h(unsigned bp,unsigned di){di++;} void interrupt (*o)(); void far interrupt k(){} void (interrupt *z)()=h; main(){o=h;(*o)();}
char far buf[100]; char far *p=buf+5; unsigned o=(unsigned)buf; long l=(long)buf; int *q=&((int*)0)[3]; main(){}
struct s{int a,b[3];}; int o=(int)&((struct s*)0)->b[1]; char c[(int)&((struct s*)0)->b]; main(){}
float f=1/3, g=1.0/3*2, h=-(2+1.5); double d=(int)2.7; int i=2.5*2; long l=1e5; unsigned char u=-1; main(){}
struct s; struct s *p; struct s{struct s *n; struct t *m; char z[];}; struct t{int a;}; main(){return p->m->a;}
unsigned long int long_; long unsigned u; int long v; short signed w; long float lf; const c=1; volatile vv; main(){}
main(argc,argv,envp) char **argv,**envp; { return argc; }
static f(); main(){ return f(); } f(){return 1;}
f(x) float x; {return x;} g(c) char c; {return c;} int g2(char); g2(c) char c; {return c;} main(){return f(1.0);}
typedef void V; V f(V){} typedef int F(int); F g; F *p=g; int g(int a){return a;} main(){}
typedef unsigned char byte; typedef unsigned char byte; main(){}
union u{int a; char b[2];} x={1}; struct{union{int a;}u; int b;} y={1,2}; int m[2][2]={1,2,3}; int n[][2]={{1},{2}}; main(){}
main(){ int a[2]; int *p=&a; char *q=p; void (*f)()=p; p=f; return p==q || p-(int*)q || f==p; }
struct s{int a;} f(){struct s x; return x;} main(){ struct s y=f(),z; z=y=f(); return f().a+(1?y:z).a+(y=z).a; }
main(){ goto a; { int i; a: i=1; } do ; while(0); if(1); else; }
pascal f(a,b){return a;} int cdecl g(); int pascal x; far h(){} near k(){} huge m(){} main(){}
char *far *a; char far *far b; char (far *c)[3]; char far *(far *d)(); int far (*e)(); extern far f[]; main(){}
main(){ const int n=3; const char *p="a"; char *q=p; int a[sizeof(int)*2]; return sizeof(a)/sizeof*a+sizeof(char)*2; }
void f(int, char *, struct q *); void f(int a, char *b, struct q *c){} main(){}
main(){ int i=1; i=-i- -i; i=i+++i; i= 1.e1+.5+1E+1L+1uL+1Lu; return 0XFFul; }
main(){ int (a); int (*b); int ((c))[2]; return a; }
int a[]; int a[5]; extern int b[]; int b[]={1,2}; main(){return sizeof a+sizeof b;}
main(){ int i; &i; *&i; -i; i==1; "a"; main; }
int asm_; main(){ if(1) asm nop; else asm nop; asm {nop}; }
static int a[2]={1,2}; main(){ register int r; int *p=&a[0]; return 1[a]+"ab"[1]; }
void f(void){ static struct {char *n; void (*g)();} t[]={"a",f,0,0}; } main(){}
unsigned char huge big[100000]; char huge two[300][300]; main(){ return big[70000]+two[299][299]; }
main(){ switch(1L){case 70000L: case 'a': case 1+1: case sizeof(int)*9:;} }
int f(int a){ int b; return a; } int f(int); main(){ int f(); int f(int); }
typedef struct n { struct n *x; } n, *np; n a; struct n b; np c; enum k {k1} k; main(){}
main(){ void *v; int *p; v=p; return v<p || v==p; }
int near *f(){return 0;} static near *g(){return 0;} void far *far h(){return 0;} main(){}
typedef char far *FP; typedef void interrupt (*IH)(); typedef void (far pascal *PF)(int); FP a; IH b; PF c; typedef int far FI; FI *d; main(){}
