/* Each line is a program that Borland C++ 3.1 compiles as C++. */
class A{public: A(){} A(int){} }; A a[3]={1,A(2)}; A b=1, c(2), d=A(); main(){ A(); A(1); }
class A{ int x; public: get(){return x;} set(int a){x=a;} operator int(); operator==(A&){return 1;} }; A::operator int(){return x;} main(){A a; return a+1+(a==a);}
class A{ friend class B; friend f(A&); friend void g(); int x; }; class B{ A a; int h(){return a.x;} }; f(A&a){return a.x;} main(){}
class B; class A{public: int f(B&);}; class B{ friend A::f(B&); friend A; int x;}; int A::f(B&b){return b.x;} main(){}
struct A{ enum E{X,Y}; struct N{int a;}; typedef int T; static E e; }; A::E A::e=A::X; A::N n; N m; E q; main(){ A::T t=A::Y; return t; }
struct A{ static int n; static int t[]; static const int K; }; int A::n, A::t[]={1,2}; const int A::K=3; main(){A a; int z[A::K]; return a.n+a.t[1];}
struct A{ A::A(); void A::f(); int A::g(){return 1;} A::~A(); }; A::A(){} A::~A(){} void A::f(){} main(){}
struct A{int x; A(int a){x=a;}}; struct B:A{ B():(1){} }; main(){}
int f(int a=1,int b=2); int f(int a,int b){return a+b;} int g(int,int=3); int g(int=1,int){return 0;} main(){return f()+f(1);}
overload f; int f(int); int f(char*); main(){}
main(){ int *p=new int[5], **q=new int*[3], (*r)[4]=new int[2][4]; char *c=new char('a'); delete p; delete[] q; delete[2] r; void *v=new (char*); unsigned char *u=new unsigned char[3]; char far *z=new far char[3]; }
main(){ int a=1; int &r=a; const int &c=5; int &t=6; const double &d=a; r++; (a=2)=3; ++a=4; (a,r)=1; }
int &f(int &a){return a;} main(){int a; f(a)=1; f(a)++; return *&f(a);}
struct P{int x,y;}; main(){ P p={1,2}, q=p, *r=new P; struct P s; *r=q; P t[2]={{1,2},{3,4}}; int P=1; }
struct stat{int a;}; int stat(struct stat*); main(){ struct stat s; return stat(&s); }
union U{int a; char b; U(){a=0;} int f(){return b;}}; main(){ U u; union{int x; long y;}; x=1; return u.f(); } static union{int g;};
template<class T> class V{ T *p; public: V(int n=1){p=new T[n];} ~V(); T&operator[](int i){return p[i];} friend class W; }; template<class T> V<T>::~V(){delete[] p;} typedef V<int> VI; V<V<char> > vv; main(){VI a(2); return a[0]+vv[0][0];}
template<class T> class L; template<class T> class N{ friend class L<T>; T v; N<T>*n; N *m; }; template<class T> class L{ N<T>*h; public: T f(){return h->v;} }; main(){L<int> l; return l.f();}
template<class T> struct B{T v; B(T a):v(a){} }; template<class T> struct D:B<T>{ D(T a):B<T>(a){} T g(){return v;} }; main(){D<long> d(1); return d.g();}
template<class T> struct S{ int f(){return 0;} }; struct S<char*>{ int f(){return 1;} }; main(){S<int> a; S<char*> b; return a.f()+b.f();}
template<class T> struct S{ int f(); }; template<class T> int S<T>::f(){return 0;} int S<char>::f(){return 1;} main(){S<int> a; S<char> b; return a.f()+b.f();}
template<class T> struct S{ T v; friend int operator==(S<T>&,S<T>&); friend T get(S<T>&s){return s.v;} }; template<class T> int operator==(S<T>&a,S<T>&b){return a.v==b.v;} main(){S<int> a,b; return (a==b)+get(a);}
template<class T> inline T mx(T a,T b){return a>b?a:b;} int mx(int,int); template<class T,class U> void two(T*a,U b,int n){} template<class T> void srt(T a[],int n){} main(){int z[2]; two(z,1.0,2); srt(z,2); return mx(1,'a');}
struct A{ void f(){} static void g(){} int x; }; main(){ void (A::*p)()=&A::f; p=A::f; void (*q)()=A::g; q=&A::g; A a; (a.*p)(); int A::*m=0; typedef void (A::*M)(); M t[2]={&A::f,0}; if(p==0||t[1]) (a.*t[0])(); }
struct A{ static void interrupt h(...); void far f(); void near g(){} int pascal k(int a){return a;} }; void interrupt A::h(...){} void far A::f(){} main(){A a; a.f(); a.g(); return a.k(1);}
class far A{public: virtual void f(){}}; class huge B{}; class near C{int x;}; main(){A a; a.f();}
struct A{ int f() const {return 1;} int f(){return 2;} void g() volatile{} A&operator=(int){return *this;} A operator-(){return *this;} int operator!(){return 0;} A*operator&(){return this;} int operator,(int){return 1;} }; main(){const A a; A b; b=1; b=-b; return a.f()+!b;}
enum E{A,B}; main(){ E e=A; e=1; e++; e=E(e+1); e|=B; int i=e; for(e=A;e<=B;e++); }
extern "C" { int f(int); struct S{int a;}; } extern "C" int g(); extern "C" { int f(int a){return a;} } extern "C++" int h(); main(){}
int x; struct A{int x; int f(){int x=1; return ::x+A::x+this->x+x;} }; main(){int x; ::x=1;}
struct A{ A(){} A(A&){} }; A f(){A a; return a;} void g(A){} main(){ g(f()); A b=f(); }
struct A{protected: int x; public: void f(){}}; class B:private A{ public: A::f; protected: A::x; }; main(){B b; b.f();}
main(){ void *v=0; char *c=(char*)v; unsigned char *u="abc"; signed char *s="a"; const char *k=c; }
void f(unsigned char*){} void g(char*){} main(){ char *c; unsigned char *u; f(c); g(u); }
struct A{ int a; A(){ this->a=1; } ~A(){} void f(){ delete this; } }; main(){ A *p=new A; p->A::~A(); p->f(); A *q=new A(); A *r=::new A; ::delete r; }
main(){ struct L{ int f(){return 1;} static int g(){return 2;} } l; return l.f(); }
const int N=3; const float F=2.5; const char C='a'; int a[N*2]; enum{K=N}; float g=F*2; main(){ switch(1){case N: case C:;} }
int f(){return 1;} int a=f(), b[2]={f(),2}; main(){ static int c=f(); int d[2]={a,c}; }
inline int f(int); main(){return f(1);} inline int f(int a){return a;} static inline g(){return 1;}
struct A{int x;}; struct B{int x;}; struct C:A,B{ int f(){return A::x+B::x;} }; main(){C c; c.A::x=1; B*b=&c; return ((C*)b)->f();}
struct S{ operator char*(){return 0;} operator long(){return 1;} }; void f(char*){} main(){S s; f(s); long l=s; char *p=s; l=(long)s; l=s.operator long(); }
struct S{ int operator+(int){return 1;} }; int operator-(S,int){return 1;} main(){S s; return s.operator+(1)+operator-(s,1);}
f(a,b) int a,b; {return a;} main(){}
void *operator new(unsigned n,int){ return ::operator new(n);} struct A{ void *operator new(unsigned n){return ::new char[n];} void operator delete(void*p,unsigned){::operator delete(p);} }; main(){ delete new A; new(1) int; }
struct A{ virtual A*c(){return this;} virtual int operator()(int){return 1;} virtual operator int(){return 1;} int b:3; }; struct B:public virtual A{}; struct C:virtual public A{}; main(){B b; return b(1)+b;}
struct A{ int &r; const int c; A(int &x):r(x),c(2){} }; main(){int i; A a(i); a.r=1; A b=a;}
struct V{ V(int,int){} }; V t[]={V(1,2),V(3,4)}; struct W{ V v; int n; }; main(){ V(1,2); V *p=new V(1,2); const V &r=V(1,2); return sizeof t/sizeof(V); }
struct A{ void f(int=K); enum{K=2}; int g(){return later;} int later; void h(int a=sizeof(A*)); }; void A::f(int){} main(){A a; a.f();}
class A{ A(){} public: static A *make(){return new A;} } *a=A::make(); class {public: int x;} anon; main(){}
main(){ for(int i=0;i<1;i++) for(int j=0;j<1;j++) int k=j; switch(i){case 1: int m; m=1; } char s[]="a"; if(i) int n=1; }
typedef int bool; const bool true=1,false=0; int and,or,not,xor,namespace,using,explicit,mutable,typename,export,wchar_t; main(){ return true; }
int f(int near*){return 1;} int f(int far*){return 2;} int f(int huge*){return 3;} int f(const int*){return 4;} int g(int&){return 1;} int g(const int&){return 2;} main(){}
struct A{ A(char*){} }; void f(A){} void g(A&){} struct B{ B(A){} }; main(){ f("a"); g("b"); B b("c"); A a="d"; a="e"; }
struct A{ int n; int A::*p; void (*cb)(int); int (*t[2])(); A *(*mk)(); A (*mk2)(); }; main(){A a; a.cb(1); (*a.cb)(2);}
struct I{ I&operator++(){return *this;} }; main(){I i; i++; ++i;}
class X{ public: X(); void main(); }; void X::main(){} X::X(void){}; void main(void){ X x; x.main(); };
int a[2][3]; void f(int (*p)[3]){} void g(int p[][3]){} void h(int (&r)[2][3]){} void k(int f(int)){} main(){f(a);g(a);h(a);}
